"""Run git through GitPython, cut off from the user's config, hooks and GIT_* variables."""

import os
import signal
import subprocess
import threading
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from memclean.system.native import find_program

if TYPE_CHECKING:
    import git

# git knows this name on Windows too.
_NOWHERE = "/dev/null"
_VARIABLES = {
    # Unlike `protocol.allow`, this also overrides what a repository allows for one protocol.
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_CONFIG_GLOBAL": _NOWHERE,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
# The person's own ignore and attribute files lie under these.
_NO_HOME = {"HOME": _NOWHERE, "XDG_CONFIG_HOME": _NOWHERE}
_CONFIG = (f"core.hooksPath={_NOWHERE}", "core.fsmonitor=false")
_STARTING = threading.RLock()


class GitError(Exception):
    """git failed. The message is its own complaint, on one line."""


class GitMissing(GitError):
    """There is no git program."""


class GitObject(NamedTuple):
    """A file or folder at some commit."""

    id: str
    is_folder: bool
    size: int


class Git:
    """git in one folder. Objects are read through two processes that run until `close`."""

    def __init__(self, folder: Path, config: Sequence[str] = ()) -> None:
        self._git = _client()
        self._git.update_environment(**_VARIABLES, **_NO_HOME)
        self._git.set_persistent_git_options(C=str(folder), c=[*_CONFIG, *config])

    def run(
        self,
        command: str,
        *arguments: str,
        stdin: bytes = b"",
        timeout: float | None = None,
        accept: Container[int] = (0,),
        variables: Mapping[str, str] | None = None,
    ) -> bytes:
        """Return a command's output. A status outside `accept` is a `GitError`."""
        start = getattr(self._git, command)
        process = start(*arguments, as_process=True, istream=subprocess.PIPE, env=variables)
        return _output(process, stdin, timeout, accept)

    def find(self, name: str) -> GitObject | None:
        """Look up an object by a name such as `HEAD:src/app.py`."""
        try:
            object_id, kind, size = self._git.get_object_header(name)
        except (OSError, ValueError):
            # git ends when a partial clone lacks an object. The next question starts it anew.
            if self._has_ended():
                self.close()
            return None
        return GitObject(object_id, kind == "tree", size)

    def read(self, found: GitObject) -> bytes:
        """Return a file's contents."""
        with suppress(OSError, ValueError):
            data = self._git.get_object_data(found.id)[3]
            if len(data) == found.size:
                return data
        self.close()
        raise GitError(f"git could not read the object {found.id[:7]}")

    def close(self) -> None:
        self._git.clear_cache()

    def _has_ended(self) -> bool:
        """Whether the git process has ended: one that still runs can say what HEAD is."""
        with suppress(OSError, ValueError):
            self._git.get_object_header("HEAD")
            return False
        return True


def safe_directories() -> list[str]:
    """Return the person's own `safe.directory` settings, as config for `Git`."""
    theirs = {name: value for name, value in os.environ.items() if name.startswith("GIT_CONFIG_")}
    arguments = ["-z", "--show-scope", "--type=path", "--get-all", "safe.directory"]
    process = _client().config(*arguments, as_process=True, env=theirs)
    # With a broken config git trusts no folder of another user, and nor does memclean.
    fields = os.fsdecode(_output(process, None, 5, range(256))).split("\0")
    # A repository cannot vouch for itself.
    return [
        f"safe.directory={folder}"
        for scope, folder in zip(fields[::2], fields[1::2], strict=False)
        if scope in ("system", "global", "command")
    ]


def _client() -> "git.Git":
    if not (program := find_program("git")):
        raise GitMissing("there is no git program on PATH")
    return _client_class(os.path.abspath(program))(os.sep)


@cache
def _client_class(program: str) -> "type[git.Git]":
    """GitPython is imported late: that takes a while, runs git, and fails where there is none."""
    try:
        with _only_git_variables({**_VARIABLES, "GIT_PYTHON_GIT_EXECUTABLE": program}):
            import git
    except ImportError:
        raise GitError(f"git could not be started: {program} does not run") from None

    class Client(git.Git):
        def execute(self, command: Any, *arguments: Any, **options: Any) -> Any:
            try:
                with _only_git_variables({}):
                    return super().execute([program, *command[1:]], *arguments, **options)
            except (OSError, git.GitCommandNotFound):
                raise GitError(f"git could not be started: {program} does not run") from None

        def _parse_object_header(self, header_line: str) -> tuple[str, str, int]:
            # GitPython's own version refuses the longer ids of a SHA-256 repository.
            object_id, kind, size = os.fsdecode(header_line).split()
            return object_id, kind, int(size)

    return Client


@contextmanager
def _only_git_variables(variables: Mapping[str, str]) -> Iterator[None]:
    """GitPython can only add to this process's variables, so they are hidden while git starts."""
    with _STARTING:
        hidden = {
            name: os.environ.pop(name) for name in list(os.environ) if name.startswith("GIT_")
        }
        os.environ.update(variables)
        try:
            yield
        finally:
            for name in variables:
                del os.environ[name]
            os.environ.update(hidden)


def _output(
    process: "subprocess.Popen[bytes]",
    stdin: bytes | None,
    timeout: float | None,
    accept: Container[int],
) -> bytes:
    try:
        output, complaint = process.communicate(stdin, timeout)
    except subprocess.TimeoutExpired:
        raise GitError(f"git took more than {timeout:g} seconds") from None
    finally:
        process.kill()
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
