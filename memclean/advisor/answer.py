"""Take the findings out of whatever an advisor printed. None of it is trusted yet."""

import json
import re
from typing import NamedTuple

from memclean.advisor.brief import LAST_LINE
from memclean.text.lazy_regex import lazy_regex
from memclean.text.shown import concealed
from memclean.text.wording import clipped, counted

_LIST = lazy_regex(r'"findings"\s*:\s*\[')
_PART = lazy_regex(r'"part"\s*:\s*"(\w*)"\s*,?')
# The brief asks for it only because a model that accounts for every note misses fewer faults.
_WORKSHEET = lazy_regex(r'"read"\s*:\s*\{(?:[^"{}]|"(?:[^"\\]|\\.)*+")*+\}')
_GAP = lazy_regex(r"[\s,]*")
_FRAME = lazy_regex(r"[\s{},]*+(?:```(?:json)?)?[\s{}]*+", re.IGNORECASE)
_SHOWN_WIDTH = 160


class Answer(NamedTuple):
    findings: list[object]
    """Those that are whole, even if the answer is not."""
    problem: str | None = None
    """Why it is no complete answer."""
    has_prose: bool = False
    part: str = ""
    """The id of the brief's part that it says it answers."""


def read_answer(printed: str) -> Answer:
    """The last list of findings counts, since a model may think aloud or correct itself."""
    # A command that echoes its input would hand back the brief's example, and the notes.
    text = printed.rpartition(LAST_LINE)[2]
    openings = list(_LIST.finditer(text))
    if not openings:
        return Answer([], _not_an_answer(text))
    decoder = json.JSONDecoder(strict=False)
    findings: list[object] = []
    at = _after_gap(text, openings[-1].end())
    while not text.startswith("]", at):
        try:
            finding, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            whole = counted(len(findings), "whole finding")
            return Answer(findings, f"The answer is cut off, or is not valid JSON, after {whole}.")
        findings.append(finding)
        at = _after_gap(text, end)
    around = [_WORKSHEET.sub("", side) for side in (text[: openings[-1].start()], text[at + 1 :])]
    has_prose = not all(_FRAME.fullmatch(_PART.sub("", side)) for side in around)
    part = "".join(_PART.findall("".join(around))[-1:])
    return Answer(findings, None, has_prose, part)


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _not_an_answer(text: str) -> str:
    if not text.strip():
        return "The answer is empty."
    start = clipped(concealed(text[:10_000]), _SHOWN_WIDTH)
    return f'The answer holds no JSON with a list of "findings". It starts: {start}'
