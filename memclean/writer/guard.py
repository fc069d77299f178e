"""Lock a store, check that it is as a group's preview saw it, and work out the files to write."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from memclean.model.errors import Blocked, Refused
from memclean.model.group import RepairGroup
from memclean.model.snapshot import Snapshot, StoreFile, digest_of, folders_above, is_store_path
from memclean.sources.folder import MOST_FILE_BYTES, has_too_many_lines
from memclean.system.atomic import cause_of
from memclean.system.locks import locked
from memclean.system.native import (
    is_held_open,
    is_open_for_writing,
    is_usable_path,
    why_irreplaceable,
)
from memclean.writer import disk
from memclean.writer.disk import Changed

WAIT_SECONDS = 2.0


@contextmanager
def store_locked(root: Path, others: Iterable[Path] = ()) -> Iterator[None]:
    """Lock the folder itself, which leaves no file and holds for any state folder."""
    with ExitStack() as stack:
        path = root
        try:
            stack.enter_context(locked(root, WAIT_SECONDS))
            for path in others:
                # No file is made in the store, and no folder for a tool that has never run.
                is_ours_to_make = path.parent.is_dir() and not path.is_relative_to(root)
                if path.exists() or is_ours_to_make:
                    stack.enter_context(locked(path, 0, create=not path.exists()))
        except TimeoutError:
            holder = "Another memclean is writing to" if path == root else "Another program holds"
            raise Blocked(f"{holder} {path}. Nothing was written; try again later.") from None
        except OSError as error:
            raise Blocked(f"{path} cannot be locked: {cause_of(error)}.") from None
        yield


def is_being_written(root: Path) -> bool:
    try:
        with locked(root, 0):
            return False
    except OSError as error:
        return isinstance(error, TimeoutError)


def check_paths(group: RepairGroup) -> None:
    """Refuse a group that leaves the store, names a file twice or makes one too large."""
    if len(set(group.paths)) < len(group.paths):
        raise Blocked("The group names one file twice. Nothing was written.")
    for change in group.changes:
        if not is_store_path(change.path):
            raise Blocked(f"{change.path} is no part of the store. Nothing was written.")
        if not is_usable_path(change.path):
            raise Refused(f"this system does not allow the name {change.path}")
        after = change.after or b""
        if len(after) > MOST_FILE_BYTES or has_too_many_lines(change.path, after):
            raise Blocked(f"{change.path} would be too large to read again. Nothing was written.")


def check_spelling(root: Path, group: RepairGroup) -> None:
    """Refuse a name that the disk takes for another, as it may one that differs only in case."""
    names_in = cache(os.listdir)
    for path in sorted({name for one in group.paths for name in (*folders_above(one), one)}):
        # What cannot be listed is for the write to report.
        with suppress(OSError):
            found = root / path
            if os.path.lexists(found) and found.name not in names_in(found.parent):
                raise Refused(
                    f"this disk takes {path} for a name that is spelt differently, as in other "
                    "letter case; rename that file or folder first"
                )


def files_before(root: Path, group: RepairGroup) -> Snapshot:
    """Read the group's files from the disk. Raises `Changed` if any is not as previewed."""
    return Snapshot(_expect(root, {c.path: digest_of(c.before) for c in group.changes}))


def check_closed(root: Path, before: Snapshot) -> None:
    """Refuse an open file, whose program would go on writing to the one that was replaced."""
    for path in before.files:
        if is_open_for_writing(root / path):
            raise Refused(f"another program has {path} open for writing; try again when it is done")
        if is_held_open(root / path, wait=True):
            raise Refused(f"another program has {path} open; try again when it is closed")


def check_replaceable(root: Path, before: Snapshot, after: Snapshot) -> None:
    """Refuse a file for which this system could not keep the promises of a write."""
    for path in before.files:
        new = after.files.get(path)
        try:
            reason = why_irreplaceable(root / path, new.mode if new else None)
        except OSError as error:
            reason = cause_of(error)
        if reason:
            raise Refused(f"{path} is left alone: {reason}")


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


def with_disk_times(after: Snapshot, group: RepairGroup) -> Snapshot:
    """Give the files their times on the disk. The history keeps one only for a moved file."""
    written = (change for change in group.changes if change.after is not None)
    return Snapshot({c.path: replace(after.files[c.path], mtime=c.time) for c in written})


def missing_folders(root: Path, after: Snapshot) -> tuple[str, ...]:
    """List the folders to make, outermost first."""
    needed = {folder for path in after.files for folder in folders_above(path)}
    return tuple(sorted(folder for folder in needed if not os.path.lexists(root / folder)))


def _usual_mode(root: Path, store: Snapshot) -> int:
    """Return the commonest mode in the store, but never executable, and writable by its owner."""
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
