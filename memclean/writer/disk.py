"""Careful steps on single files in a store."""

import errno
import os
import shutil
import stat
from pathlib import Path

from memclean.model.snapshot import StoreFile, folders_above
from memclean.sources.folder import MOST_FILE_BYTES
from memclean.system.atomic import new_file
from memclean.system.native import copy_access, is_link, is_usable_path, remove_file
from memclean.system.reading import read_regular


class Changed(Exception):
    """Somebody else has written to these paths."""

    def __init__(self, *paths: str) -> None:
        self.paths = paths


def inside(root: Path, path: str) -> Path:
    """Return `root / path`, unless its spelling or a link on the way would lead elsewhere."""
    if not is_usable_path(path):
        raise OSError(errno.EINVAL, "This system does not allow the name")
    if any(_is_link(root / folder) for folder in folders_above(path)):
        raise OSError(errno.ELOOP, "A folder on the way is a symbolic link")
    return root / path


def _is_link(path: Path) -> bool:
    try:
        return is_link(path.lstat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def read(path: Path) -> StoreFile | None:
    """Read a file, or return None if the name is free. Anything else is an `OSError`."""
    try:
        data, status = read_regular(path, MOST_FILE_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return StoreFile(data, stat.S_IMODE(status.st_mode), status.st_mtime)


def data_of(path: Path) -> bytes | None:
    file = read(path)
    return None if file is None else file.data


def write(path: Path, file: StoreFile, like: Path) -> None:
    """Make a new file, with the owner of `like`, and with its ACL and attributes if a file."""
    with new_file(path) as opened:
        if like.exists():
            copy_access(like, path)
        opened.write(file.data)
    written = path.stat().st_mtime
    if like.is_file():
        shutil.copystat(like, path)
    os.utime(path, (written, written if file.mtime is None else file.mtime))
    os.chmod(path, file.mode)
    if data_of(path) != file.data:
        raise OSError(errno.EIO, "It reads back differently than it was written")


def remove(path: Path) -> None:
    """Remove a file if it is there: a read-only disk refuses even to remove what is not."""
    if os.path.lexists(path):
        remove_file(path)


def remove_if_empty(folder: Path) -> None:
    if folder.is_dir() and not _is_link(folder) and not any(folder.iterdir()):
        folder.rmdir()
