"""Check that a store is still as a group's preview saw it, and work out the files to write."""

import os
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from memclean.model.errors import Blocked, Refused
from memclean.model.group import RepairGroup
from memclean.model.reserved import is_store_path
from memclean.model.snapshot import Snapshot, StoreFile, digest_of, folders_above
from memclean.sources.folder import MOST_FILE_BYTES, has_too_many_lines
from memclean.system.posix import is_open_for_writing
from memclean.writer import disk
from memclean.writer.disk import Changed


def check_paths(group: RepairGroup) -> None:
    if len(set(group.paths)) < len(group.paths):
        raise Blocked("The group names one file twice. Nothing was written.")
    for change in group.changes:
        if not is_store_path(change.path):
            raise Blocked(f"{change.path} is no part of the store. Nothing was written.")
        after = change.after or b""
        if len(after) > MOST_FILE_BYTES or has_too_many_lines(change.path, after):
            raise Blocked(f"{change.path} would be too large to read again. Nothing was written.")


def files_before(root: Path, group: RepairGroup) -> Snapshot:
    """The group's files as they lie on the disk. Raises `Changed` if any is not as previewed."""
    return Snapshot(_expect(root, {c.path: digest_of(c.before) for c in group.changes}))


def check_closed(root: Path, before: Snapshot) -> None:
    """A program that keeps a file open would go on writing to the one that was replaced."""
    for path in before.files:
        if is_open_for_writing(root / path):
            raise Refused(f"another program has {path} open for writing; try again when it is done")


def check_relied_on(root: Path, group: RepairGroup) -> None:
    _expect(root, dict(group.relies_on))


def files_after(root: Path, group: RepairGroup, before: Snapshot, store: Snapshot) -> Snapshot:
    usual_mode = _usual_mode(root, store)
    files = {}
    for change in group.changes:
        if change.after is not None:
            old = before.files.get(change.path)
            mode = change.mode if change.mode is not None else old.mode if old else usual_mode
            files[change.path] = StoreFile(change.after, mode, change.mtime)
    return Snapshot(files)


def with_kept_times(after: Snapshot, group: RepairGroup) -> Snapshot:
    """For the disk. The history's copy has a time only where it tells undo of a moved file."""
    written = (change for change in group.changes if change.after is not None)
    return Snapshot({c.path: replace(after.files[c.path], mtime=c.time) for c in written})


def missing_folders(root: Path, after: Snapshot) -> tuple[str, ...]:
    """Outermost first."""
    needed = {folder for path in after.files for folder in folders_above(path)}
    return tuple(sorted(folder for folder in needed if not os.path.lexists(root / folder)))


def _usual_mode(root: Path, store: Snapshot) -> int:
    """As open as most of the store's files: never executable, and writable by its owner."""
    modes = Counter(file.mode for file in store.files.values()).most_common(1)
    usual = modes[0][0] if modes else root.stat().st_mode & 0o644
    return usual & 0o666 | 0o600


def _expect(root: Path, digests: dict[str, str | None]) -> dict[str, StoreFile]:
    files, changed = {}, []
    for path, digest in digests.items():
        try:
            file = disk.read(disk.inside(root, path))
        except (OSError, ValueError):
            # What cannot be read is neither missing nor unchanged.
            changed.append(path)
            continue
        if (file and file.digest) != digest:
            changed.append(path)
        elif file:
            files[path] = file
    if changed:
        raise Changed(*changed)
    return files
