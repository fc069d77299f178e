"""Linux and macOS: the calls that `native` offers. `windows` has the same names."""

import errno
import fcntl
import os
import re
import shlex
import shutil
import signal
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

assert sys.platform != "win32"

DEFAULT_EDITOR = "vi"
MODE_BITS = 0o7777
"""The bits of a mode that a file can keep."""

_NO_LOCKS = (errno.EBADF, errno.ENOLCK, errno.ENOTSUP, errno.EINVAL)
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EMLINK)


def is_link(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode)


def changed_ns(path: str, status: os.stat_result) -> int:
    """Return when a file last changed in any way, even if its modification time was set back."""
    return status.st_ctime_ns


def is_usable_path(path: str) -> bool:
    """Tell whether a relative path means what it spells. Here every one does."""
    return True


def open_unfollowed(path: str | Path) -> int:
    """Open for reading, without following a link or waiting on a FIFO."""
    return os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)


@contextmanager
def try_lock(path: Path, create: bool) -> Iterator[bool]:
    """Hold `flock` on a file or folder, or yield False if another process does."""
    flags = os.O_RDWR | os.O_CREAT if create else os.O_RDONLY
    descriptor = os.open(path, flags | os.O_NONBLOCK, 0o600)
    try:
        yield _flock(descriptor)
    finally:
        os.close(descriptor)


def _flock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError as error:
        # NFS cannot lock a folder. The lock file in the state folder still holds there.
        if error.errno not in _NO_LOCKS or not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise
    return True


def is_open_for_writing(path: Path) -> bool:
    """Tell whether any process could write to the file. It takes Linux and a file of one's own."""
    if sys.platform != "linux":
        return False
    with suppress(OSError):
        descriptor = open_unfollowed(path)
        try:
            # A writer who arrives during the lease signals its holder, by default fatally.
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except BlockingIOError:
            # NFS and SMB also refuse a lease when nobody is writing.
            return not _is_on_a_share(os.fstat(descriptor).st_dev)
        finally:
            os.close(descriptor)
    return False


def _is_on_a_share(device: int) -> bool:
    mount = rb" %d:%d .* - (?:nfs|cifs|smb)" % (os.major(device), os.minor(device))
    return re.search(mount, Path("/proc/self/mountinfo").read_bytes()) is not None


def is_held_open(path: Path, wait: bool) -> bool:
    """Tell whether an open handle keeps the file from being renamed. Here none does."""
    return False


def why_irreplaceable(path: Path, new_mode: int | None) -> str | None:
    """Say why a file cannot be safely replaced, or removed if there is no new mode. All can."""
    return None


def sync_folder(folder: Path) -> None:
    """Make the names in a folder outlast a power cut."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


def hard_link(source: Path, name: Path) -> bool:
    """Give a file a second, free name. Return False where the file system has no hard links."""
    try:
        os.link(source, name, follow_symlinks=False)
    except OSError as error:
        if error.errno in _NO_HARD_LINKS:
            return False
        raise
    return True


def move_to_free_name(source: Path, target: Path) -> None:
    """Rename a file. Raises `FileExistsError` where that would overwrite."""
    if hard_link(source, target):
        source.unlink()
    elif os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    else:
        source.rename(target)


def replace_file(source: Path, target: Path) -> None:
    os.replace(source, target)


def remove_file(path: Path) -> None:
    os.unlink(path)


def make_subfolder(path: Path) -> None:
    """Make a folder with the owner and mode of the one that holds it."""
    path.mkdir(0o700)
    copy_access(path.parent, path)
    os.chmod(path, stat.S_IMODE(path.parent.stat().st_mode))


def copy_access(source: Path, target: Path) -> None:
    """Copy owner and group as far as this user may, so that sudo takes no file from its owner."""
    wanted, present = source.lstat(), target.lstat()
    if (wanted.st_uid, wanted.st_gid) != (present.st_uid, present.st_gid):
        for user, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(target, user, group, follow_symlinks=False)


def find_program(name: str) -> str | None:
    return shutil.which(name)


def command_words(command: str) -> list[str]:
    """Split a command such as $EDITOR into a program and its arguments."""
    return shlex.split(command)


def for_popen(arguments: Sequence[str]) -> Sequence[str]:
    """Return a command as `subprocess` takes it."""
    return arguments


def copy_text(text: str) -> None:
    """Put text on the system's clipboard. Here that is left to the terminal."""


def on_signals_to_end(leave: Callable[[], object], finish: Callable[[], object]) -> None:
    """Have the running event loop `leave` on `kill`, and `finish` if the terminal closes."""
    import asyncio

    def hung_up() -> None:
        finish()
        loop.remove_signal_handler(signal.SIGHUP)
        signal.raise_signal(signal.SIGHUP)

    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGTERM, leave)
    loop.add_signal_handler(signal.SIGHUP, hung_up)
