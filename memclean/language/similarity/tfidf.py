"""Weigh terms by how rare they are, and measure how alike two texts are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from math import fsum, hypot, log

Vector = dict[str, float]
"""The weights of the terms that another text has too, scaled by the length of the whole text."""

# As if there were this many more texts: among two, no word is common.
_UNSEEN_TEXTS = 30


def vectors_of(texts: Sequence[Mapping[str, int]]) -> list[Vector]:
    """The TF-IDF vector of each text, given as the counts of its terms."""
    holders = Counter(chain.from_iterable(texts))
    rarity = {term: log((len(texts) + _UNSEEN_TEXTS) / max(n, 2)) for term, n in holders.items()}
    vectors = []
    for counts in texts:
        weights = [rarity[term] * (1 + log(count)) for term, count in counts.items()]
        length = hypot(*weights)
        terms = zip(counts, weights, strict=True)
        vectors.append({term: weight / length for term, weight in terms if holders[term] > 1})
    return vectors


def cosine(left: Vector, right: Vector) -> float:
    """From 0, for no term in common, to 1."""
    return fsum([left[term] * right[term] for term in left.keys() & right.keys()])
