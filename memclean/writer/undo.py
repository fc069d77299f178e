"""Plan the group that takes back the last one."""

from memclean.history.history import History
from memclean.model.errors import Refused
from memclean.model.group import Change, RepairGroup, time_after_edit
from memclean.model.snapshot import Snapshot, StoreFile, short_digest
from memclean.store.draft import file_remarks
from memclean.text.diff import group_id
from memclean.writer.revert import reverted


def plan_undo(history: History, snapshot: Snapshot) -> RepairGroup:
    """Plan to revert the last group not yet undone, keeping newer lines, or raise `Refused`."""
    entry = next((e for e in reversed(history.entries()) if not e.undoes and not e.undone), None)
    if entry is None:
        raise Refused("there is nothing to undo" + _left_behind(history))
    before, after = history.snapshot_store.group(entry.id)
    changes, remarks = [], []
    for path in entry.paths:
        try:
            if snapshot.is_unread(path):
                raise Refused("it could not be read")
            change = _undone(path, *(side.files.get(path) for side in (before, after, snapshot)))
        except Refused as refusal:
            raise Refused(
                f'"{entry.title}" cannot be undone without losing newer work. {path}: {refusal}.'
                + _way_out(history, entry.snapshot)
            ) from None
        if change is None:
            remarks.append(f"{path} has nothing of the group left in it.")
            continue
        changes.append(change)
        if change.before != after.data(path):
            remarks.append(f"{path} has been written to since; those lines stay.")
    return RepairGroup(
        id=short_digest(group_id(changes), entry.id),
        mechanism="undo",
        title=f"Undo: {entry.title}",
        changes=tuple(changes),
        remarks=(*remarks, *file_remarks(snapshot, changes)),
        undoes=entry.id,
    )


def _undone(
    path: str, before: StoreFile | None, after: StoreFile | None, current: StoreFile | None
) -> Change | None:
    if current is None:
        if before and after:
            raise Refused("it has been removed since")
        return Change(path, None, before.data, before.mode, before.mtime) if before else None
    if after is None:
        if before and before.data == current.data:
            return None
        raise Refused("another file has taken its name")
    if before is None:
        if current.data == after.data:
            return Change(path, current.data, None)
        if after.mtime is not None:
            raise Refused("it was moved or copied here, and has been changed since")
        before = StoreFile(b"", current.mode)
    data = reverted(before.data, after.data, current.data)
    mode = before.mode if current.mode == after.mode else current.mode
    if (data, mode) == (current.data, current.mode):
        return None
    mtime = before.mtime if data == before.data else time_after_edit(current, data)
    return Change(path, current.data, data, mode if mode != current.mode else None, mtime)


def _left_behind(history: History) -> str:
    former = next((former for former in history.former() if former.entries()), None)
    if former is None:
        return ""
    return f" here. `memclean history --carry-over` brings the groups applied at {former.root}"


def _way_out(history: History, snapshot_id: str) -> str:
    if all(record.id != snapshot_id for record in history.snapshots()):
        return " `memclean history` shows what it changed."
    return f" `memclean restore {snapshot_id} --to DIR` gives you the files as they were before it."
