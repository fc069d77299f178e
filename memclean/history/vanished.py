"""Work out what has left a store since its newest snapshot, and why."""

from msgspec.structs import replace

from memclean.history.catalogue import Catalogue
from memclean.history.renames import renamed
from memclean.history.snapshot_store import SnapshotStore, blob_id
from memclean.model.snapshot import Snapshot
from memclean.text.file_names import is_note_file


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
    if not gone:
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
    return catalogue.with_record(replace(newest, last_copies=tuple(sorted(lost))))


def _is_note(path: str) -> bool:
    """Tell a note from temp files and hidden working folders, which come and go."""
    return is_note_file(path) and "/." not in f"/{path}"
