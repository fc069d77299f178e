"""Weigh terms by how rare they are, and measure how alike two texts are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, repeat
from math import fsum, hypot, log
from operator import mul
from typing import NamedTuple

Vector = dict[str, float]
"""The weights of the terms that another text has too, scaled by the length of the whole text."""

# As if there were this many more texts: among two, no word is common.
_UNSEEN_TEXTS = 30


class Rarity:
    """How rare each term is among some texts, given as the counts of their terms."""

    def __init__(self, texts: Sequence[Mapping[str, int]]) -> None:
        holders = Counter(chain.from_iterable(texts))
        total = len(texts) + _UNSEEN_TEXTS
        self._shared = {term: log(total / n) for term, n in holders.items() if n > 1}
        self._rarest = log(total / 2)

    def vector(self, counts: Mapping[str, int]) -> Vector:
        """The TF-IDF vector of a text."""
        shared, rarest = self._shared, self._rarest
        weights = list(
            map(mul, map(shared.get, counts, repeat(rarest)), map(_damped, counts.values()))
        )
        length = hypot(*weights)
        terms = zip(counts, weights, strict=True)
        return {term: weight / length for term, weight in terms if term in shared}


def vectors_of(texts: Sequence[Mapping[str, int]]) -> list[Vector]:
    """The vector of each text among these."""
    return list(map(Rarity(texts).vector, texts))


class Shared(NamedTuple):
    """What two texts have in common."""

    cosine: float
    terms: int


def shared_by(left: Vector, right: Vector) -> Shared:
    """The cosine of two texts, and the number of terms that it rests on."""
    parts = [left[term] * right[term] for term in left.keys() & right.keys()]
    return Shared(fsum(parts), len(parts))


def cosine(left: Vector, right: Vector) -> float:
    """How alike two texts are: from 0, for no term in common, to 1."""
    return shared_by(left, right).cosine


@cache
def _damped(count: int) -> float:
    return 1 + log(count)
