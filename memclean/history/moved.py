"""Find the histories that a store left behind when it was moved."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from memclean.history.catalogue import Catalogue
from memclean.history.snapshot_store import SnapshotStore
from memclean.history.state_folder import recorded_stores
from memclean.history.vanished import lines_of
from memclean.model.snapshot import Snapshot
from memclean.system.reading import read_regular
from memclean.text.file_names import is_note_file

_MOST_BYTES = 8 * 1024 * 1024


def vacated_paths(root: Path) -> Iterator[Path]:
    """Yield the paths that have a history, and that are now gone or only lead to `root`."""
    for path in recorded_stores():
        if path != root and (_is_gone(path) or Path(os.path.realpath(path)) == root):
            yield path


def last_notes(catalogue: Catalogue, snapshot_store: SnapshotStore) -> dict[str, bytes]:
    """Read the notes of a history's newest snapshot."""
    if catalogue.newest is None:
        return {}
    paths = filter(is_note_file, snapshot_store.blobs(catalogue.newest.id))
    return notes_in(snapshot_store.snapshot(catalogue.newest.id, paths))


def notes_in(snapshot: Snapshot) -> dict[str, bytes]:
    return {path: file.data for path, file in snapshot.files.items() if is_note_file(path)}


def read_notes(root: Path, paths: Iterable[str]) -> dict[str, bytes]:
    """Read those of the files that can be read."""
    found = {}
    for path in paths:
        with suppress(OSError):
            found[path] = read_regular(root / path, _MOST_BYTES)[0]
    return found


def live_on(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> bool:
    """Tell whether most of the old notes' words stand in the same lines of the same files."""
    kept = total = 0
    for path, data in old.items():
        lines = lines_of(data)
        total += _words(lines)
        kept += _words(lines & lines_of(new.get(path, b"")))
    return 2 * kept > total


def _words(lines: set[str]) -> int:
    return sum(len(line.split()) for line in lines)


def _is_gone(path: Path) -> bool:
    """Tell whether nothing is there. A folder that cannot be looked at may well be in use."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
