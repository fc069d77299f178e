"""Find many short words in one pass, so that a pattern need only be tried where they stand."""

import re
from collections.abc import Iterable, Iterator
from typing import AnyStr

from memclean.model.cached import cached_property

try:
    from ahocorasick_rs import BytesAhoCorasick
except ImportError:  # Its wheels come late for a new Python, and it only saves time.
    BytesAhoCorasick = None  # type: ignore[assignment, misc]


def narrow(text: str) -> bytes:
    """One byte a character, so that offsets hold and searches run at the speed of bytes."""
    return text.encode("ascii", "replace")


class Needles:
    def __init__(self, words: Iterable[bytes]) -> None:
        self._words = list(dict.fromkeys(words))

    def places(self, text: bytes) -> dict[bytes, list[int]]:
        """For each word that is there, where it starts, in order."""
        places: dict[bytes, list[int]] = {}
        for nth, start, _ in self._hits(text):
            places.setdefault(self._words[nth], []).append(start)
        return places

    def starts(self, text: bytes) -> list[int]:
        """Of any of the words, in order."""
        return sorted([start for _, start, _ in self._hits(text)])

    def _hits(self, text: bytes) -> list[tuple[int, int, int]]:
        if self._automaton is not None:
            return self._automaton.find_matches_as_indexes(text, True)
        numbered = enumerate(self._words)
        return [(n, at, at + len(word)) for n, word in numbered for at in starts_of(word, text)]

    @cached_property
    def _automaton(self) -> "BytesAhoCorasick | None":
        return None if BytesAhoCorasick is None else BytesAhoCorasick(self._words)


def starts_of(word: AnyStr, text: AnyStr) -> Iterator[int]:
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        yield at


def matches_at(
    pattern: re.Pattern[AnyStr], text: AnyStr, starts: Iterable[int]
) -> Iterator[re.Match[AnyStr]]:
    """As `finditer`, if every match starts at one of these places."""
    end = 0
    for start in starts:
        if start >= end and (match := pattern.match(text, start)):
            end = match.end()
            yield match


def matches_near(
    pattern: re.Pattern[str], text: str, places: list[int], reach: int = 40
) -> Iterator[re.Match[str]]:
    """As `finditer`, if every match lies within reach of one of these places, given in order."""
    first = 0
    for position, at in enumerate(places, 1):
        if position == len(places) or places[position] - at > 2 * reach:
            yield from pattern.finditer(text, max(0, places[first] - reach), at + reach)
            first = position
