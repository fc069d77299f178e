"""Snapshots and applied groups, as text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from click import style

from memclean.history.history import History
from memclean.model.history import AppliedGroup, SnapshotRecord
from memclean.report.as_json import SCHEMA, change_json
from memclean.report.as_text import coloured_diffs
from memclean.report.json_text import Json
from memclean.text.shown import concealed, shown
from memclean.text.wording import counted
from memclean.workflow.secrets import conceal_past_secrets

PRUNE_WARNING = "Their groups can no longer be undone, and a deleted note may be in no other."


def moment(when: datetime) -> str:
    return when.astimezone().strftime("%Y-%m-%d %H:%M")


def snapshot_line(record: SnapshotRecord) -> str:
    files = counted(record.files, "file")
    return f"{record.id}  {moment(record.taken)}  {files}  {record.reason}"


def applied_line(entry: AppliedGroup) -> str:
    return f"{moment(entry.when)}  {entry.title}" + (" (undone)" if entry.undone else "")


def doomed_lines(root: Path, doomed: Mapping[Path, Sequence[SnapshotRecord]]) -> Iterator[str]:
    """What a prune would erase."""
    for path, records in doomed.items():
        if path != root:
            yield shown(f"From when this store was at {path}:")
        yield from (shown(f"  {snapshot_line(record)}") for record in records)
    if doomed.keys() - {root}:
        yield "To keep those, answer no and run `memclean history --carry-over`."


def left_behind(former: History) -> str:
    """Names a history that seems to be this store's, and says why it may not be."""
    return (
        f"This store seems to have been at {former.root}, whose history of "
        f"{counted(len(former.snapshots()), 'snapshot')} still holds the old text. "
        "A copy on a drive that is not mounted looks the same."
    )


def spared_lines(spared: Sequence[History]) -> Iterator[str]:
    """The former histories that a prune left alone."""
    yield from (shown(left_behind(former)) for former in spared)
    if spared:
        yield "It was not pruned. Run `memclean prune` on that path, or add --former-paths."


def history_lines(history: History, with_diffs: bool) -> Iterator[str]:
    snapshots, entries = history.snapshots(), history.entries()
    if with_diffs:
        conceal_past_secrets(history)
    yield style("Snapshots" if snapshots else "No snapshots yet.", bold=True)
    yield from (shown(f"  {snapshot_line(record)}") for record in reversed(snapshots))
    yield from ("", style("Applied groups" if entries else "No group was applied yet.", bold=True))
    for entry in reversed(entries):
        yield from [""] if with_diffs else []
        yield style(shown(f"  {applied_line(entry)}"), bold=with_diffs)
        yield from coloured_diffs(history.changes(entry)) if with_diffs else []
    for former in history.former():
        yield ""
        yield shown(
            f"This store was at {former.root}, which has a history of its own: "
            f"{counted(len(former.snapshots()), 'snapshot')} and "
            f"{counted(len(former.entries()), 'group')}."
        )
        yield "`memclean history --carry-over` brings it here."
        yield "`memclean prune --former-paths` erases it, with this store's own."


def history_json(history: History) -> Json:
    conceal_past_secrets(history)
    return {
        "schema": SCHEMA,
        "former_paths": [str(former.root) for former in history.former()],
        "snapshots": [snapshot_json(record) for record in history.snapshots()],
        "groups": [
            {
                "id": entry.id,
                "time": entry.when.isoformat(),
                "group": entry.group,
                "mechanism": entry.mechanism,
                "title": concealed(entry.title),
                "snapshot": entry.snapshot,
                "undoes": entry.undoes,
                "undone": entry.undone,
                "changes": [change_json(change) for change in history.changes(entry)],
            }
            for entry in history.entries()
        ],
    }


def snapshot_json(record: SnapshotRecord) -> Json:
    time, reason = record.taken.isoformat(), concealed(record.reason)
    return {"id": record.id, "time": time, "reason": reason, "files": record.files}
