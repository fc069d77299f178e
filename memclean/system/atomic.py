"""Write files so that a crash leaves the old one or the new one."""

import errno
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from memclean.system.native import replace_file, sync_folder


def write_private(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write one of memclean's own files: atomic, synced and 0600. Missing folders are made 0700."""
    path = Path(os.path.realpath(path))
    if os.path.lexists(path) and not path.is_file():
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    make_private_folder(path.parent)
    temporary = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        write_new(temporary, data)
        replace_file(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def remove_leftovers(path: Path) -> None:
    """Remove what a killed `write_private(path)` left. No other process may be writing `path`."""
    for leftover in path.parent.glob(f".{path.name}.*.tmp"):
        leftover.unlink()


def write_new(path: Path, data: bytes | Iterable[bytes]) -> None:
    with new_file(path) as file:
        file.writelines([data] if isinstance(data, bytes) else data)


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """Create a file that is private from its first byte, and sync it. Fail if the name is taken."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def make_private_folder(folder: Path) -> None:
    """Make a folder, and any missing above it, for this user alone."""
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        sync_folder(folder.parent)


def cause_of(error: OSError) -> str:
    """Word an error as in "No space left on device", without Python's number and path."""
    return (error.strerror or str(error) or type(error).__name__).rstrip(".")
