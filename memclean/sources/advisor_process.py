"""Run an advisor's command on one part of a brief."""

import os
import re
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from memclean.sources.advisors import Advisor
from memclean.system.atomic import cause_of
from memclean.system.processes import running
from memclean.text.lazy_regex import lazy_regex
from memclean.text.shown import concealed
from memclean.text.wording import span_of

MOST_BYTES = 8 * 1024 * 1024
"""Of an answer."""
_CANCELLED = "Cancelled."
_POLL_SECONDS = 0.1
_READ_OF_ERROR, _SHOWN_WIDTH = 20_000, 300
_LIMITED = lazy_regex(r"\b429\b|rate.?limit|hit your .{0,20}limit|usage limit|quota", re.I)
_LOGGED_OUT = lazy_regex(r"\b401\b|not logged in|/login|unauthori[sz]ed|invalid.{0,3}api.key", re.I)


class NoAnswer(Exception):
    """The command failed or was stopped. The message says why, and what to do."""


def run_advisor(advisor: Advisor, brief: str, seconds: float, waiting: Callable[[], bool]) -> str:
    """Run the advisor and return its answer. `waiting` is polled, and returns False to cancel."""
    if not waiting():
        raise NoAnswer(_CANCELLED)
    try:
        with ExitStack() as stack:
            # Nameless files, not pipes: a command may stop reading, or print without end.
            given, out, err = (stack.enter_context(TemporaryFile()) for _ in range(3))
            given.write(brief.encode(errors="replace"))
            given.seek(0)
            folder = stack.enter_context(TemporaryDirectory(prefix="memclean-advisor-"))
            environment = {**advisor.variables, "PWD": folder}
            # With it, Claude Code takes itself for nested in a session, and may refuse to start.
            environment.pop("CLAUDECODE", None)
            with running(advisor.arguments, folder, environment, (given, out, err)) as process:
                status = _wait(advisor, process, seconds, waiting, (out, err))
            printed, complaint = advisor.unwrap(_text(out)), _text(err)
    except OSError as error:
        raise NoAnswer(f"{advisor.name} could not be run: {cause_of(error)}.") from None
    if status or printed.error is not None:
        raise NoAnswer(_failure(advisor, status, printed.error or complaint or printed.answer))
    return printed.answer


def _wait(
    advisor: Advisor,
    process: subprocess.Popen[bytes],
    seconds: float,
    waiting: Callable[[], bool],
    outputs: tuple[IO[bytes], ...],
) -> int:
    deadline = time.monotonic() + seconds
    while waiting():
        try:
            return process.wait(_POLL_SECONDS)
        except subprocess.TimeoutExpired:
            if time.monotonic() > deadline:
                raise NoAnswer(
                    f"{advisor.name} timed out after {span_of(seconds)}. --timeout gives it longer."
                ) from None
            if any(os.fstat(file.fileno()).st_size > MOST_BYTES for file in outputs):
                raise NoAnswer(f"{advisor.name} printed far more than an answer.") from None
    raise NoAnswer(_CANCELLED)


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MOST_BYTES).decode(errors="replace").strip()


def _failure(advisor: Advisor, status: int, said: str) -> str:
    # The cause comes last, after any warnings.
    end = " ".join(concealed(said[-_READ_OF_ERROR:]).split())
    end = end if len(end) <= _SHOWN_WIDTH else f"…{end[-_SHOWN_WIDTH:]}"
    words = f" It said: {end}" if end else ""
    if _LIMITED.search(end):
        return f"{advisor.name} has reached a rate limit. Ask again later.{words}"
    if _LOGGED_OUT.search(end):
        return f"{advisor.name} has no valid login. {advisor.login}, and ask again.{words}"
    return f"{advisor.name} failed{f' with status {status}' if status else ''}.{words}"
