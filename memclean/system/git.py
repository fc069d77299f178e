"""Run git, cut off from the user's config, hooks and GIT_* variables."""

import os
import shutil
import signal
import subprocess
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from memclean.system.atomic import cause_of
from memclean.system.posix import without_variables

_ENVIRONMENT = {
    # Unlike `protocol.allow`, this also overrides what a repository allows for one protocol.
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_DEFAULT_HASH": "sha1",
    "GIT_DEFAULT_REF_FORMAT": "files",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
_CONFIG = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false")


class GitError(Exception):
    """git failed. The message is its own complaint, on one line."""


class GitMissing(GitError):
    """There is no git program."""


class GitObject(NamedTuple):
    id: str
    is_folder: bool
    size: int


def has_git() -> bool:
    return shutil.which("git") is not None


def run_git(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    timeout: float | None = None,
    accept: tuple[int, ...] = (0,),
) -> bytes:
    """What git prints when run in `folder`. An exit status outside `accept` is a `GitError`."""
    return _output([*_isolated(folder), *arguments], _ENVIRONMENT, stdin, timeout, accept)


def safe_directories() -> list[str]:
    """git options that repeat the person's own `safe.directory` settings, and add none."""
    steering = [name for name in os.environ if name.startswith("GIT_")]
    steering = [name for name in steering if not name.startswith("GIT_CONFIG_")]
    command = [*without_variables(steering), "git", "config", "-z", "--show-scope", "--type=path"]
    # With a broken config git trusts no folder of another user, and nor does memclean.
    listed = _output([*command, "--get-all", "safe.directory"], {}, b"", 5, range(256))
    fields = os.fsdecode(listed).split("\0")
    # A repository cannot vouch for itself.
    return [
        part
        for scope, folder in zip(fields[::2], fields[1::2], strict=False)
        if scope in ("system", "global", "command")
        for part in ("-c", f"safe.directory={folder}")
    ]


class GitObjects:
    """Reads files and folders at any commit, through GitPython's two long-running processes."""

    def __init__(self, folder: Path, options: Sequence[str] = ()) -> None:
        program = [*_isolated(folder), *options]

        class IsolatedGit(_gitpython().Git):  # type: ignore[misc]
            def execute(self, command: list[str], **how: Any) -> Any:
                return super().execute([*program, *command[1:]], **how, env=_ENVIRONMENT)

        self._git = IsolatedGit(os.sep)

    def find(self, name: str) -> GitObject | None:
        """The object with this name, such as `HEAD:src/app.py`, if the repository holds it."""
        try:
            object_id, kind, size = self._git.get_object_header(name)
        except (OSError, ValueError) as error:
            if "missing" not in str(error):
                # git ends when a partial clone lacks an object. The next question starts it anew.
                self.close()
            return None
        return GitObject(object_id.decode(), kind == b"tree", size)

    def read(self, found: GitObject) -> bytes:
        try:
            return bytes(self._git.get_object_data(found.id)[3])
        except (OSError, ValueError):
            raise GitError(f"git could not read the object {found.id[:7]}") from None

    def close(self) -> None:
        with suppress(OSError):
            self._git.clear_cache()


def _isolated(folder: Path) -> list[str]:
    """The start of a git command line that the person's config and variables cannot steer."""
    steering = [name for name in os.environ if name.startswith("GIT_") and name not in _ENVIRONMENT]
    # GitPython can add to the environment but not take from it.
    command = [*without_variables([*steering, "HOME", "XDG_CONFIG_HOME"]), "git", "-C", str(folder)]
    return [*command, *(part for setting in _CONFIG for part in ("-c", setting))]


def _output(
    command: list[str],
    environment: dict[str, str],
    stdin: bytes,
    timeout: float | None,
    accept: Container[int],
) -> bytes:
    if not has_git():
        raise GitMissing("there is no git program on PATH")
    git = _gitpython()
    try:
        running = git.Git(os.sep).execute(
            command, as_process=True, istream=subprocess.PIPE, env=environment
        )
        # `running` ends the process when it is dropped, as on a timeout.
        output, complaint = running.proc.communicate(stdin, timeout)
    except subprocess.TimeoutExpired:
        raise GitError(f"git took more than {timeout:g} seconds") from None
    except OSError as error:
        raise GitError(f"git could not be started: {cause_of(error)}") from None
    except git.GitCommandNotFound:
        raise GitMissing("git could not be started") from None
    status = running.proc.returncode
    if status < 0:
        raise GitError(f"git was stopped: {signal.strsignal(-status)}")
    if status not in accept:
        raise GitError(_first_error(complaint) or f"git ended with status {status}")
    return bytes(output)


def _first_error(complaint: bytes) -> str:
    lines = complaint.decode(errors="replace").splitlines()
    errors = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
    return next(iter(errors or lines), "")[:300]


@cache
def _gitpython() -> Any:
    """On import GitPython runs git, and fails if a GIT_* variable or a broken config stops that."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("GIT_")}
    os.environ.update(_ENVIRONMENT)
    try:
        import git
    except Exception:
        raise GitMissing("the git program on PATH does not run") from None
    finally:
        for name in _ENVIRONMENT:
            del os.environ[name]
        os.environ.update(hidden)
    return git
