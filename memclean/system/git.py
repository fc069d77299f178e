"""Run git, cut off from the user's config, hooks and GIT_* variables."""

import os
import shutil
import signal
from functools import cache
from pathlib import Path
from typing import Any

from memclean.system.atomic import cause_of
from memclean.system.posix import without_variables

_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_DEFAULT_HASH": "sha1",
    "GIT_DEFAULT_REF_FORMAT": "files",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
}
_CONFIG = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "protocol.allow=never")


class GitError(Exception):
    """git failed. The message is its own complaint, on one line."""


class GitMissing(GitError):
    """There is no git program."""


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
    import subprocess

    if not has_git():
        raise GitMissing("there is no git program on PATH")
    steering = [name for name in os.environ if name.startswith("GIT_") and name not in _ENVIRONMENT]
    # GitPython can add to the environment but not take from it.
    command = [*without_variables([*steering, "HOME", "XDG_CONFIG_HOME"]), "git", "-C", str(folder)]
    command += [*(part for setting in _CONFIG for part in ("-c", setting)), *arguments]
    git = _gitpython()
    try:
        running = git.Git(folder.anchor or None).execute(
            command, as_process=True, istream=subprocess.PIPE, env=_ENVIRONMENT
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
