"""Run git, cut off from the user's config, hooks and GIT_* variables."""

import os
import signal
import subprocess
from collections.abc import Container, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import NamedTuple

from memclean.system.atomic import cause_of
from memclean.system.native import find_program

# git knows this name on Windows too.
_NOWHERE = "/dev/null"
_ENVIRONMENT = {
    # Unlike `protocol.allow`, this also overrides what a repository allows for one protocol.
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_CONFIG_GLOBAL": _NOWHERE,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    # The person's own ignore and attribute files lie under it.
    "XDG_CONFIG_HOME": _NOWHERE,
}
_CONFIG = (f"core.hooksPath={_NOWHERE}", "core.fsmonitor=false")


class GitError(Exception):
    """git failed. The message is its own complaint, on one line."""


class GitMissing(GitError):
    """There is no git program."""


class GitObject(NamedTuple):
    id: str
    is_folder: bool
    size: int


def run_git(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    timeout: float | None = None,
    accept: tuple[int, ...] = (0,),
) -> bytes:
    """Run git in `folder` and return its output. A status outside `accept` is a `GitError`."""
    return _output([*_isolating(folder), *arguments], _isolated(), stdin, timeout, accept)


def safe_directories() -> list[str]:
    """Return git options that repeat the person's own `safe.directory` settings, and add none."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("GIT_CONFIG_") or not name.startswith("GIT_")
    }
    arguments = ["config", "-z", "--show-scope", "--type=path", "--get-all", "safe.directory"]
    # With a broken config git trusts no folder of another user, and nor does memclean.
    listed = _output(arguments, environment, b"", 5, range(256))
    fields = os.fsdecode(listed).split("\0")
    # A repository cannot vouch for itself.
    return [
        part
        for scope, folder in zip(fields[::2], fields[1::2], strict=False)
        if scope in ("system", "global", "command")
        for part in ("-c", f"safe.directory={folder}")
    ]


class GitObjects:
    """Reads files and folders at any commit, through two long-running git processes."""

    def __init__(self, folder: Path, options: Sequence[str] = ()) -> None:
        self._arguments = [*_isolating(folder), *options, "cat-file"]
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def find(self, name: str) -> GitObject | None:
        """Look up an object by a name such as `HEAD:src/app.py`."""
        if "\n" in name:
            return None
        with suppress(OSError, ValueError):
            object_id, kind, size = self._ask("--batch-check", name).readline().split()
            return GitObject(object_id.decode(), kind == b"tree", int(size))
        return None

    def read(self, found: GitObject) -> bytes:
        with suppress(OSError):
            answer = self._ask("--batch", found.id)
            is_there = answer.readline().endswith(b" %d\n" % found.size)
            if is_there and len(data := answer.read(found.size + 1)) > found.size:
                return data[:-1]
        raise GitError(f"git could not read the object {found.id[:7]}")

    def close(self) -> None:
        while self._processes:
            _end(self._processes.popitem()[1])

    def _ask(self, mode: str, name: str) -> BufferedReader:
        if mode not in self._processes:
            self._processes[mode] = _started([*self._arguments, mode], _isolated(), DEVNULL)
        process = self._processes[mode]
        assert process.stdin is not None
        assert isinstance(process.stdout, BufferedReader)
        process.stdin.write(os.fsencode(name) + b"\n")
        process.stdin.flush()
        if not process.stdout.peek():
            # git ends when a partial clone lacks an object. The next question starts it anew.
            _end(self._processes.pop(mode))
            raise BrokenPipeError
        return process.stdout


def _isolating(folder: Path) -> list[str]:
    return ["-C", str(folder), *(part for setting in _CONFIG for part in ("-c", setting))]


def _isolated() -> dict[str, str]:
    """Return an environment in which the person's config and variables cannot steer git."""
    kept = (name for name in os.environ if not name.startswith("GIT_") and name != "HOME")
    return {name: os.environ[name] for name in kept} | _ENVIRONMENT


def _started(
    arguments: list[str], environment: dict[str, str], stderr: int
) -> subprocess.Popen[bytes]:
    if not (git := find_program("git")):
        raise GitMissing("there is no git program on PATH")
    try:
        return subprocess.Popen(
            [git, *arguments],
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
            cwd=os.sep,
            # Its complaints are matched, so they must be in English.
            env=environment | {"LANGUAGE": "C", "LC_ALL": "C"},
        )
    except OSError as error:
        raise GitError(f"git could not be started: {cause_of(error)}") from None


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _output(
    arguments: list[str],
    environment: dict[str, str],
    stdin: bytes,
    timeout: float | None,
    accept: Container[int],
) -> bytes:
    process = _started(arguments, environment, PIPE)
    try:
        output, complaint = process.communicate(stdin, timeout)
    except subprocess.TimeoutExpired:
        raise GitError(f"git took more than {timeout:g} seconds") from None
    finally:
        _end(process)
    status = process.returncode
    if status < 0:
        raise GitError(f"git was stopped: {signal.strsignal(-status)}")
    if status not in accept:
        raise GitError(_first_error(complaint) or f"git ended with status {status}")
    return output


def _first_error(complaint: bytes) -> str:
    lines = complaint.decode(errors="replace").splitlines()
    errors = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
    return next(iter(errors or lines), "")[:300]
