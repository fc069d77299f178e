"""Write files so that a crash leaves the old one or the new one."""

import errno
import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from memclean.system.posix import sync_folder


def write_private(path: Path, data: bytes | Iterable[bytes]) -> None:
    """For memclean's own files: atomic, synced and 0600. Missing folders are made 0700."""
    path = Path(os.path.realpath(path))
    if os.path.lexists(path) and not path.is_file():
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    make_private_folder(path.parent)
    temporary = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        write_new(temporary, data)
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def remove_leftovers(path: Path) -> None:
    """What a killed `write_private(path)` left. No other process may be writing `path`."""
    for leftover in path.parent.glob(f".{path.name}.*.tmp"):
        leftover.unlink()


def write_new(path: Path, data: bytes | Iterable[bytes]) -> None:
    """A synced file that is private from its first byte. Fails if the name is taken."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        os.fsync(file.fileno())


def make_private_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        sync_folder(folder.parent)


def cause_of(error: OSError) -> str:
    """As in "No space left on device", without Python's number and path."""
    return error.strerror or str(error) or type(error).__name__
