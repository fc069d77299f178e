"""Careful steps on single files in a store."""

import errno
import os
import shutil
import stat
from pathlib import Path

from memclean.model.snapshot import StoreFile, folders_above
from memclean.sources.folder import MOST_FILE_BYTES
from memclean.system.atomic import write_new
from memclean.system.posix import copy_owner, hard_link, read_regular


class Changed(Exception):
    """Somebody else has written to these paths."""

    def __init__(self, *paths: str) -> None:
        self.paths = paths


def inside(root: Path, path: str) -> Path:
    """`root / path`, unless a link on the way would lead somewhere else."""
    if any((root / folder).is_symlink() for folder in folders_above(path)):
        raise OSError(errno.ELOOP, "A folder on the way is a symbolic link")
    return root / path


def read(path: Path) -> StoreFile | None:
    """None only for a name that is free. Whatever cannot be read is an `OSError`."""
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
    write_new(path, file.data)
    written = path.stat().st_mtime
    if like.exists():
        copy_owner(like, path)
    if like.is_file():
        shutil.copystat(like, path)
    os.chmod(path, file.mode)
    os.utime(path, (written, written if file.mtime is None else file.mtime))
    if data_of(path) != file.data:
        raise OSError(errno.EIO, "It reads back differently than it was written")


def make_folder(path: Path) -> None:
    """As open as the folder that holds it, and no more."""
    path.mkdir(0o700)
    copy_owner(path.parent, path)
    os.chmod(path, stat.S_IMODE(path.parent.stat().st_mode))


def move_to_free_name(source: Path, target: Path) -> None:
    """Raises `FileExistsError` where a rename would overwrite."""
    if hard_link(source, target):
        source.unlink()
    elif os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    else:
        source.rename(target)


def remove(path: Path) -> None:
    """Looks first, because a read-only disk refuses even to remove what is not there."""
    if os.path.lexists(path):
        path.unlink()


def remove_if_empty(folder: Path) -> None:
    if folder.is_dir() and not folder.is_symlink() and not any(folder.iterdir()):
        folder.rmdir()
