"""What a secret is, and the quick search by first word that all its finders use."""

import re
from collections.abc import Iterator
from typing import AnyStr, NamedTuple

MASK = "•"


class Secret(NamedTuple):
    """Where a credential stands in a text."""

    kind: str
    """As a message names it: "GitHub token", "password"."""
    start: int
    end: int
    is_proved: bool = False
    """It can be nothing but a credential. The others are masked too, but are only leads."""


def folded(text: str) -> bytes:
    """The text in lower case and one byte a character, so that offsets hold."""
    return text.encode("ascii", "replace").lower()


def matches_at(
    cue: bytes, plain: bytes, pattern: re.Pattern[AnyStr], text: AnyStr
) -> Iterator[re.Match[AnyStr]]:
    """The matches in `text` that start where `plain`, its folded copy, has the cue."""
    at = plain.find(cue)
    while at >= 0:
        if match := pattern.match(text, at):
            yield match
        at = plain.find(cue, match.end() if match else at + 1)
