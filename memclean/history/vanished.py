"""Work out what has left a store since its newest snapshot, and why."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from memclean.history.catalogue import Catalogue
from memclean.history.snapshot_store import SnapshotStore, blob_id
from memclean.model.errors import Blocked
from memclean.model.history import SnapshotRecord
from memclean.model.snapshot import Snapshot
from memclean.text.encoding import decode
from memclean.text.file_names import is_note_file

_SHARE_OF_TEXT = 0.6
_FEWEST_LINES = 4


def with_vanished(
    catalogue: Catalogue, snapshot_store: SnapshotStore, snapshot: Snapshot
) -> Catalogue:
    """Note in the catalogue what has vanished, and which last copies its newest snapshot holds.

    A note that could not be read counts as vanished here, so that its last copy is kept.
    """
    newest = catalogue.newest
    if newest is None:
        return catalogue
    blobs = snapshot_store.blobs(newest.id)
    gone = blobs.keys() - snapshot.files.keys()
    emptied: set[str] = set()
    # A damaged snapshot must not stand in the way of the next one.
    with suppress(Blocked):
        catalogue, emptied = _with_emptied(catalogue, snapshot_store, snapshot, newest, blobs)
    if not (gone or emptied):
        return catalogue
    arrived = {path: snapshot.files[path].data for path in snapshot.files.keys() - blobs.keys()}
    groups_since = [entry for entry in catalogue.entries if entry.snapshot == newest.id]
    removed = gone & {path for entry in groups_since for path in entry.removed}
    # Undoing a restore leaves the note as it was: vanished.
    undone = gone & {path for entry in groups_since if entry.undoes for path in entry.removed}
    moved = set(map(blob_id, arrived.values()))
    lost = {
        path for path in gone if blobs[path] not in moved and (path in removed or _is_note(path))
    }
    unexplained = lost - removed
    if unexplained and (notes := {path: arrived[path] for path in arrived if _is_note(path)}):
        old = snapshot_store.snapshot(newest.id, unexplained).files
        unexplained -= renamed({path: file.data for path, file in old.items()}, notes)
    explained = gone - undone
    vanished = {path: held for path, held in catalogue.vanished.items() if path not in explained}
    catalogue = replace(catalogue, vanished=vanished | dict.fromkeys(unexplained, newest.id))
    return catalogue.with_record(replace(newest, last_copies=tuple(sorted(lost | emptied))))


def _with_emptied(
    catalogue: Catalogue,
    snapshot_store: SnapshotStore,
    snapshot: Snapshot,
    newest: SnapshotRecord,
    blobs: Mapping[str, str],
) -> tuple[Catalogue, set[str]]:
    """A file that lost most of its lines is noted as vanished too, until it has them back."""
    files = snapshot.files
    vanished = {
        path: held
        for path, held in catalogue.vanished.items()
        if path not in files
        or path not in blobs
        or is_emptied(snapshot_store.snapshot(held, [path]).data(path), files[path].data)
    }
    changed = [
        path
        for path in blobs.keys() & files.keys() - vanished.keys()
        if _is_note(path) and blobs[path] != blob_id(files[path].data)
    ]
    old = snapshot_store.snapshot(newest.id, changed) if changed else Snapshot()
    emptied = {path for path in changed if is_emptied(old.data(path), files[path].data)}
    for entry in catalogue.entries:
        if entry.snapshot == newest.id and (ours := emptied.intersection(entry.paths)):
            after = snapshot_store.group(entry.id)[1]
            emptied -= {path for path in ours if not is_emptied(after.data(path), files[path].data)}
    return replace(catalogue, vanished=vanished | dict.fromkeys(emptied, newest.id)), emptied


def is_emptied(old: bytes | None, new: bytes) -> bool:
    """Whether at most half as many lines of text are left, of several."""
    before, after = (
        sum(line != "§" and not line.startswith("#") for line in lines_of(data))
        for data in (old or b"", new)
    )
    return before >= _FEWEST_LINES and 2 * after <= before


def _is_note(path: str) -> bool:
    """Tell a note from temp files and hidden working folders, which come and go."""
    return is_note_file(path) and "/." not in f"/{path}"


def renamed(gone: Mapping[str, bytes], arrived: Mapping[str, bytes]) -> set[str]:
    """Return those of `gone` whose text mostly lives on in one file that has arrived."""
    old = {path: lines_of(data) for path, data in gone.items()}
    new = {path: lines_of(data) for path, data in arrived.items()}
    # A line that several files share comes from a template, and says nothing.
    common = _repeated(old) | _repeated(new)
    homes = {line: path for path, lines in new.items() for line in lines - common}
    found = set()
    for path, lines in old.items():
        own = lines - common
        shared: Counter[str] = Counter()
        for line in own & homes.keys():
            # The same name in another folder is half of the evidence.
            weight = 2 if posixpath.basename(homes[line]) == posixpath.basename(path) else 1
            shared[homes[line]] += weight * len(line)
        if shared and max(shared.values()) >= _SHARE_OF_TEXT * sum(map(len, own)):
            found.add(path)
    return found


def lines_of(data: bytes) -> set[str]:
    return {line.strip() for line in decode(data).text.split("\n")} - {"", "---"}


def _repeated(files: Mapping[str, set[str]]) -> set[str]:
    counts = Counter(line for lines in files.values() for line in lines)
    return {line for line, count in counts.items() if count > 1}
