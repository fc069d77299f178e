"""Fail, or kill the process, at the Nth call that changes a file."""

import multiprocessing
import os
import shutil
import signal
import stat
from contextlib import contextmanager, suppress

import pytest

from memclean.system.folders import state_folder
from tests.platforms import IS_WINDOWS

if IS_WINDOWS:
    import win32file

_CHANGING = (
    "open",
    "fsync",
    "chmod",
    "utime",
    "link",
    "rename",
    "replace",
    "unlink",
    "remove",
    "mkdir",
    "rmdir",
)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell. A sync is still a step, and can fail or be killed."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    if IS_WINDOWS:
        monkeypatch.setattr(win32file, "FlushFileBuffers", lambda _handle: None)


def synced_inode(name, arguments):
    """The number of the file or folder that a step syncs. None for any other step."""
    if name == "FlushFileBuffers":
        *_, high, low = win32file.GetFileInformationByHandle(arguments[0])
        return high << 32 | low
    return os.fstat(arguments[0]).st_ino if name == "fsync" else None


@contextmanager
def watching(on_step):
    """Calls `on_step(name, arguments)` before each call that changes a file."""
    is_nested = False

    def watch(owner, name, is_step):
        real = getattr(owner, name)

        def watched(*arguments, **options):
            nonlocal is_nested
            if not is_nested and is_step(*arguments):
                is_nested = True
                try:
                    on_step(name, arguments)
                finally:
                    is_nested = False
            return real(*arguments, **options)

        patch.setattr(owner, name, watched)

    with pytest.MonkeyPatch.context() as patch:
        for name in _CHANGING:
            watch(os, name, _creates if name == "open" else lambda *_: True)
        if IS_WINDOWS:
            watch(win32file, "FlushFileBuffers", lambda *_: True)
        yield


def _creates(_path, flags, *_):
    return flags & os.O_CREAT


@contextmanager
def at_step(number, act, lasting=False):
    """Yields the steps so far. `act` runs before that step, and before all later if `lasting`."""
    steps = []

    def on_step(name, arguments):
        steps.append(name)
        if len(steps) == number or (lasting and len(steps) > number):
            act(name, arguments)

    with watching(on_step):
        yield steps


def failing(code):
    def fail(name, arguments):
        _tear(name, arguments)
        raise OSError(code, os.strerror(code))

    return fail


def _tear(name, arguments):
    """A file that is not yet synced may be only half there."""
    if name == "fsync" and stat.S_ISREG((status := os.fstat(arguments[0])).st_mode):
        os.ftruncate(arguments[0], status.st_size // 2)


class _Killed(BaseException):
    pass


def _was_cut_off(number, work):
    """Without `fork`: from that step on, no call of `work` reaches the disk."""

    def die(name, arguments):
        if len(steps) == number:
            _tear(name, arguments)
        raise _Killed

    with at_step(number, die, lasting=True) as steps, suppress(_Killed):
        work()
    return len(steps) >= number


def was_killed(number, work, by=None):
    """Runs `work` in a process of its own. False if it ends before it gets to that step."""
    if IS_WINDOWS:
        return _was_cut_off(number, work)
    by = by or signal.SIGKILL

    def die(name, arguments):
        if by == signal.SIGKILL:
            _tear(name, arguments)
        os.kill(os.getpid(), by)

    def run():
        # Python handles SIGINT itself, and nohup hands SIGHUP down as ignored.
        for ending in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
            signal.signal(ending, signal.SIG_DFL)
        with at_step(number, die):
            work()

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    process.join()
    assert process.exitcode in (0, -by)
    return process.exitcode != 0


def checkpoint(root, keep_in):
    """Saves a store and the state folder as they are. Returns the way back to that."""
    folders = [(root, keep_in / "store"), (state_folder(), keep_in / "state")]
    keep_in.mkdir(exist_ok=True)
    for live, saved in folders:
        _copy(live, saved)

    def rewind():
        for live, saved in folders:
            _copy(saved, live)

    return rewind


def _copy(source, target):
    """Keeps hard links, which recovery reads meaning into."""
    copies = {}

    def copy_file(old, new):
        first = copies.setdefault(os.stat(old).st_ino, new)
        return shutil.copy2(old, new) if first == new else os.link(first, new)

    shutil.rmtree(target, ignore_errors=True)
    if source.exists():
        shutil.copytree(source, target, copy_function=copy_file)
