"""Search a long text only around the words that a pattern cannot match without.

`re` tries a pattern that starts with `\\b` or a choice of words at every position, which is
dozens of times slower than looking for a word.
"""

import re
from collections.abc import Iterable, Iterator


def matches_near(
    words: Iterable[str], reach: int, pattern: re.Pattern[str], text: str
) -> Iterator[re.Match[str]]:
    """The matches of a pattern, in order.

    Each must hold one of `words`, and look no further than `reach` from where that starts.
    """
    stretches: list[list[int]] = []
    for at in sorted(_places(words, text)):
        if stretches and at - reach <= stretches[-1][1]:
            stretches[-1][1] = at + reach
        else:
            stretches.append([at - reach, at + reach])
    for start, end in stretches:
        yield from pattern.finditer(text, start, end)


def _places(words: Iterable[str], text: str) -> Iterator[int]:
    for word in words:
        at = -1
        while (at := text.find(word, at + 1)) >= 0:
            yield at
