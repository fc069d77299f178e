"""Print to a terminal or a pipe."""

import errno
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout, suppress

import click

from memclean.model.errors import Blocked
from memclean.model.evidence import Progress, no_progress
from memclean.report.json_text import Json, dumped
from memclean.text.shown import shown

_QUIET_SECONDS = 0.5
_CLEAR_LINE = "\r\x1b[K"


def say(lines: Iterable[str] | str) -> None:
    """Print lines to standard output."""
    text = lines if isinstance(lines, str) else "\n".join(lines)
    if text:
        _write(f"{text}\n")


def say_json(value: Json) -> None:
    say(dumped(value))


def _write(text: str) -> None:
    try:
        click.echo(text, nl=False, color=False if os.environ.get("NO_COLOR") else None)
    except OSError as error:
        # Python flushes again at exit, and would complain aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # `memclean audit | head` is no error, and must not change the exit status.
        # Windows calls a closed pipe an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise Blocked(f"The output cannot be written: {error.strerror}.") from None


def talking(form: str) -> AbstractContextManager[object]:
    """Send questions and remarks to standard error if standard output is for a JSON report."""
    return redirect_stdout(sys.stderr if form == "json" else sys.stdout)


def complain(message: str) -> None:
    """Print an error to standard error."""
    with suppress(OSError):
        click.echo(f"memclean: {shown(message)}", err=True)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def confirmed(question: str) -> bool:
    return answer_to(f"{question} [y/N]").lower() in ("y", "yes")


def answer_to(question: str) -> str:
    """Ask a question and return the answer, which is empty at the end of the input."""
    click.echo(f"{shown(question)} ", nl=False)
    try:
        line = sys.stdin.readline()
    except UnicodeDecodeError:
        line = ""
    if not (line and sys.stdin.isatty()):
        click.echo()
    return line.strip()


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Show progress on a terminal, once the work has taken a while."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield no_progress
        return
    due = time.monotonic() + _QUIET_SECONDS

    def show(step: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + 0.1
            share = f" {done / total:.0%}" if total else ""
            click.echo(f"{_CLEAR_LINE}{step}…{share}", nl=False, err=True)

    try:
        yield show
    finally:
        click.echo(_CLEAR_LINE, nl=False, err=True)
