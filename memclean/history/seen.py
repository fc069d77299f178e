"""The store as the person last saw it, so that what others did since can be told.

`seen.json` names a snapshot, the files that the person knows otherwise than it has them, and the
last group that these include. Later groups are played onto them: a repair is nobody else's change.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import dropwhile

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from memclean.history import state_file
from memclean.history.catalogue import Catalogue
from memclean.history.history import History
from memclean.history.snapshot_store import blob_id
from memclean.model.history import AppliedGroup, SnapshotRecord
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.text.align import align
from memclean.text.file_names import is_archived

REVERT = "revert"
"""The mechanism that takes back what others did."""

Versions = Mapping[str, StoreFile | None]
"""Files by their path. None stands for one that is not there."""


class Unseen(Struct, frozen=True):
    snapshot: str
    """Of the review or saved report after which the oldest of the changes came."""
    taken: datetime
    known: Versions
    """The files that others have changed, as the person knows them."""


class _Mark(Struct, frozen=True):
    snapshot: str
    entry: str | None
    first: str
    first_taken: datetime
    files: dict[str, StoreFile | None] = field(default_factory=dict)


class Seen:
    """Every failure is `Blocked`."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._groups: dict[str, tuple[Snapshot, Snapshot]] = {}

    def unseen(self, live: Snapshot, snapshot_id: str | None = None) -> Unseen | None:
        """Compare with what was last seen, or with a snapshot. None on a first visit."""
        catalogue = self._history.state.load()
        if snapshot_id:
            mark: _Mark | None = _mark_at(catalogue, self._history.find(snapshot_id))
        else:
            mark = self._mark(catalogue)
        if mark is None:
            return None
        known = self._differing(self._known(mark, catalogue.entries, live), live)
        return Unseen(mark.first, mark.first_taken, known)

    def move_to(
        self, record: SnapshotRecord, unseen: Unseen | None, is_reported: bool = False
    ) -> None:
        """Count from a new snapshot. What is unseen stays so, unless a saved report has it.

        A report does not take away what a review has left waiting.
        """
        with self._history.state.held() as catalogue:
            known = dict(unseen.known) if unseen else {}
            if is_reported and (old := self._mark(catalogue)):
                known = {path: file for path, file in known.items() if path in old.files}
            first = (unseen.snapshot, unseen.taken) if unseen and known else ()
            self._save(
                _Mark(record.id, _last(catalogue), *(first or (record.id, record.taken)), known)
            )

    def know(self, versions: Versions, live: Snapshot) -> None:
        """Take these versions as the ones that the person has seen."""
        with self._history.state.held() as catalogue:
            if mark := self._mark(catalogue):
                known = {**self._known(mark, catalogue.entries, live), **versions}
                blobs = self._history.snapshot_store.blobs(mark.snapshot)
                files = {
                    path: file for path, file in known.items() if _blob(file) != blobs.get(path)
                }
                self._save(replace(mark, entry=_last(catalogue), files=files))

    def _mark(self, catalogue: Catalogue) -> _Mark | None:
        advice = "Move it away; changes then count from the last snapshot."
        file = self._history.state.seen
        mark = state_file.load(file, lambda content: msgspec.convert(content, _Mark), advice)
        whole = [record for record in catalogue.snapshots if not record.partial]
        if mark and any(record.id == mark.snapshot for record in whole):
            return mark
        reviews = [record for record in whole if not record.before_group]
        return _mark_at(catalogue, reviews[-1]) if reviews else None

    def _save(self, mark: _Mark) -> None:
        state_file.save(self._history.state.seen, msgspec.to_builtins(mark))

    def _known(self, mark: _Mark, entries: Sequence[AppliedGroup], live: Snapshot) -> Versions:
        """Return what the person knows of each file that may differ from the snapshot's."""
        snapshots = self._history.snapshot_store
        blobs, later = snapshots.blobs(mark.snapshot), _groups_after(mark.entry, entries)
        paths = {p for p in {*blobs, *live.files} if blobs.get(p) != _blob(live.files.get(p))}
        paths = set(_watched([*paths, *mark.files, *(p for entry in later for p in entry.paths)]))
        if not paths:
            return {}
        old = snapshots.snapshot(mark.snapshot, paths & blobs.keys())
        known = {path: old.files.get(path) for path in paths if not old.is_unread(path)}
        known |= mark.files
        for entry in later:
            if entry.id not in self._groups:
                self._groups[entry.id] = snapshots.group(entry.id)
            before, after = self._groups[entry.id]
            for path in known.keys() & entry.paths:
                known[path] = _replayed(known[path], before.files.get(path), after.files.get(path))
        return known

    def _differing(self, known: Versions, live: Snapshot) -> Versions:
        def is_read(path: str) -> bool:
            # A file outside this layout's scope is on the disk, yet not in the snapshot.
            is_gone = not live.is_unread(path) and not os.path.isfile(self._history.root / path)
            return path in live.files or is_gone

        differing = (p for p, file in known.items() if (file and file.data) != live.data(p))
        return {path: known[path] for path in sorted(filter(is_read, differing))}


def _mark_at(catalogue: Catalogue, record: SnapshotRecord) -> _Mark:
    since = {r.id for r in dropwhile(lambda r: r.id != record.id, catalogue.snapshots)}
    last = None
    for entry in catalogue.entries:
        if entry.snapshot in since or entry.when > record.taken:
            break
        last = entry.id
    return _Mark(record.id, last, record.id, record.taken)


def _last(catalogue: Catalogue) -> str | None:
    return catalogue.entries[-1].id if catalogue.entries else None


def _groups_after(last: str | None, entries: Sequence[AppliedGroup]) -> list[AppliedGroup]:
    """Leave out a group with its undo, and any undo of a revert: it brings others' change back."""
    later = entries[next((at for at, e in enumerate(entries, 1) if e.id == last), 0) :]
    void = {e.id for e in later} | {e.id for e in entries if e.mechanism == REVERT}
    return [entry for entry in later if not entry.undone and entry.undoes not in void]


def _watched(paths: Iterable[str]) -> Iterable[str]:
    """The paths worth watching: not the archive, nor hidden files, which come and go."""
    return (path for path in paths if not is_archived(path) and "/." not in f"/{path}")


def _blob(file: StoreFile | None) -> str | None:
    return blob_id(file.data) if file else None


def _replayed(
    known: StoreFile | None, before: StoreFile | None, after: StoreFile | None
) -> StoreFile | None:
    """Return the known version with a group's edit, save where that edits others' lines."""
    if before is None or after is None or (known and known.data in (before.data, after.data)):
        return after
    if known is None:
        return None
    ours, old, new = (file.data.split(b"\n") for file in (known, before, after))
    same = (block for block in align(old, ours) if block.same)
    places = {a: b for block in same for a, b in zip(block.old, block.new, strict=True)}
    taken_out = {ours[at] for at in set(range(len(ours))) - set(places.values())}
    # The first run is for what comes before the first line.
    runs = [[], *([line] for line in ours)]
    for edit in (block for block in align(old, new) if not block.same):
        added = [new[at] for at in edit.new]
        if len(edit.old) == len(added):
            added = [line for at, line in zip(edit.old, added, strict=True) if at in places]
        elif edit.old and places.keys().isdisjoint(edit.old):
            added = []
        for at in places.keys() & edit.old:
            runs[places[at] + 1] = []
        above = next((places[at] for at in reversed(range(edit.old.stop)) if at in places), -1)
        runs[above + 1] += [line for line in added if line not in taken_out]
    return replace(known, data=b"\n".join(line for run in runs for line in run))
