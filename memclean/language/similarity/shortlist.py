"""Pick the pairs of texts that are worth comparing, in time linear in their number."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from itertools import chain, combinations

from memclean.language.similarity.tfidf import Vector

_Holders = tuple[list[int], list[float]]
"""The positions of the texts that have a term, and its weight in each."""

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
    keys = [sorted(vector, key=vector.__getitem__, reverse=True)[:_KEYS] for vector in vectors]
    holders = _holders(vectors, set(chain.from_iterable(keys)))
    pairs = set()
    alike = [0.0] * len(vectors)
    for at, vector in enumerate(vectors):
        met: list[int] = []
        for term in keys[at]:
            others, weights = _nearest(at, *holders[term])
            met += others
            ours = vector[term]
            for other, theirs in zip(others, weights, strict=True):
                alike[other] += ours * theirs
        within = Counter(met)
        del within[at]
        closest = sorted(within, key=alike.__getitem__, reverse=True)[:_PARTNERS]
        for other in (*closest, *nlargest(1, within, key=within.__getitem__)):
            pairs.add((min(at, other), max(at, other)))
        # A new list for each text would make the search quadratic.
        for other in (at, *within):
            alike[other] = 0.0
    return sorted(pairs)


def _holders(vectors: Sequence[Vector], terms: set[str]) -> dict[str, _Holders]:
    held: dict[str, dict[int, float]] = defaultdict(dict)
    for at, vector in enumerate(vectors):
        for term, weight in vector.items():
            held[term][at] = weight
    return {term: (list(held[term]), list(held[term].values())) for term in terms}


def _nearest(at: int, positions: list[int], weights: list[float]) -> _Holders:
    if len(positions) <= _WINDOW:
        return positions, weights
    first = max(min(bisect_left(positions, at) - _WINDOW // 2, len(positions) - _WINDOW), 0)
    return positions[first : first + _WINDOW], weights[first : first + _WINDOW]
