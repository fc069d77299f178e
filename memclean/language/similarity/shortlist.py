"""Pick the pairs of texts that are worth comparing, in time linear in their number."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import TypeVar

from memclean.language.similarity.tfidf import Vector

Key = TypeVar("Key")

_EVERY_PAIR_UP_TO = 24
_KEYS = 24
_PARTNERS = 3
# A common term leads only to this many texts, those that stand nearest in the list.
_WINDOW = 40


def shortlist(vectors: Sequence[Vector]) -> list[tuple[int, int]]:
    """Positions of likely pairs, each once and in order.

    Each text is looked up by its heaviest terms. It is paired with the texts that are most like
    it, and with the one that has most of those terms, which may contain it.
    """
    if len(vectors) <= _EVERY_PAIR_UP_TO:
        return list(combinations(range(len(vectors)), 2))
    holders: dict[str, list[int]] = defaultdict(list)
    weights: dict[str, list[float]] = defaultdict(list)
    for at, vector in enumerate(vectors):
        for term, weight in vector.items():
            holders[term].append(at)
            weights[term].append(weight)
    pairs = set()
    for at, vector in enumerate(vectors):
        near = {term: _nearest(at, holders[term]) for term in _highest(vector, _KEYS)}
        within = Counter(chain.from_iterable(holders[term][some] for term, some in near.items()))
        alike = dict.fromkeys(within, 0.0)
        for term, some in near.items():
            weight = vector[term]
            for other, theirs in zip(holders[term][some], weights[term][some], strict=True):
                alike[other] += weight * theirs
        alike.pop(at, None)
        within.pop(at, None)
        for other in (*_highest(alike, _PARTNERS), *_highest(within, 1)):
            pairs.add((min(at, other), max(at, other)))
    return sorted(pairs)


def _nearest(at: int, holders: list[int]) -> slice:
    first = max(min(bisect_left(holders, at) - _WINDOW // 2, len(holders) - _WINDOW), 0)
    return slice(first, first + _WINDOW)


def _highest(scores: Mapping[Key, float], most: int) -> list[Key]:
    return sorted(scores, key=scores.__getitem__, reverse=True)[:most]
