"""Every call that only POSIX systems have. A port replaces this file."""

import errno
import fcntl
import os
import re
import signal
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_NO_LOCKS = (errno.EBADF, errno.ENOLCK, errno.ENOTSUP, errno.EINVAL)
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EMLINK)
_LOCK_RETRY_SECONDS = 0.02


def read_regular(path: str | Path, most_bytes: int) -> tuple[bytes, os.stat_result]:
    """Never follows a link or waits on a FIFO. The status is from before the read."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file")
        data = b""
        while max(status.st_size, len(data)) <= most_bytes:
            if not (more := os.read(descriptor, max(status.st_size, len(data), 4096))):
                return data, status
            data += more
        raise OSError(errno.EFBIG, "File too large")
    finally:
        os.close(descriptor)


@contextmanager
def locked(path: Path, wait_seconds: float, create: bool = False) -> Iterator[None]:
    """Hold `flock` on a file or folder; it goes with the process. `TimeoutError` if busy."""
    flags = os.O_RDWR | os.O_CREAT if create else os.O_RDONLY
    descriptor = os.open(path, flags | os.O_NONBLOCK, 0o600)
    try:
        deadline = time.monotonic() + wait_seconds
        while not _try_lock(descriptor):
            if time.monotonic() >= deadline:
                raise TimeoutError(errno.ETIMEDOUT, "Locked by another program", str(path))
            time.sleep(_LOCK_RETRY_SECONDS)
        yield
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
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
    """By any process. False where that cannot be known: it takes Linux and a file of one's own."""
    if sys.platform != "linux":
        return False
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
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
    """False where the file system has none. Never replaces a file."""
    try:
        os.link(source, name, follow_symlinks=False)
    except OSError as error:
        if error.errno in _NO_HARD_LINKS:
            return False
        raise
    return True


def copy_owner(source: Path, target: Path) -> None:
    """As far as this user may: so that a run under sudo takes no file from its owner."""
    wanted, present = source.lstat(), target.lstat()
    if (wanted.st_uid, wanted.st_gid) != (present.st_uid, present.st_gid):
        for user, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):
            with suppress(PermissionError):
                os.chown(target, user, group, follow_symlinks=False)


def is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except PermissionError:
        return True
    except (OSError, OverflowError):
        return False
    return pid > 0


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Ctrl-C, a closed terminal and `kill` wait until the block ends, on the main thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda arrived, _frame: received.append(arrived))
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for arrived in received:
            signal.raise_signal(arrived)


def without_variables(names: Iterable[str]) -> list[str]:
    """The start of a command line that runs the rest without these environment variables."""
    return ["/usr/bin/env", *(part for name in names for part in ("-u", name))]


def on_signals_to_end(leave: Callable[[], object], finish: Callable[[], object]) -> None:
    """In the running event loop: `leave` on `kill`; `finish`, then die, if the terminal closes."""
    import asyncio

    def hung_up() -> None:
        finish()
        loop.remove_signal_handler(signal.SIGHUP)
        signal.raise_signal(signal.SIGHUP)

    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGTERM, leave)
    loop.add_signal_handler(signal.SIGHUP, hung_up)
