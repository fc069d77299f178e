"""What a secret is, and the quick search by first word that all its finders use."""

import re
from collections.abc import Iterable, Iterator
from typing import AnyStr, NamedTuple, TypeVar

MASK = "•"

T = TypeVar("T")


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
    searches: Iterable[tuple[T, bytes, re.Pattern[AnyStr]]], plain: bytes, text: AnyStr
) -> Iterator[tuple[T, re.Match[AnyStr]]]:
    """Try each pattern on `text` wherever `plain`, its folded copy, has the pattern's cue.

    A search is what is sought, a cue and a pattern. Yields what is sought with each match.
    """
    for sought, cue, pattern in searches:
        at = plain.find(cue)
        while at >= 0:
            if match := pattern.match(text, at):
                yield sought, match
            at = plain.find(cue, match.end() if match else at + 1)
