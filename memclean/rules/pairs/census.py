"""How common each term and each line is in a store."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from math import log, sqrt
from operator import mul

from memclean.rules.pairs.profile import Profile
from memclean.text.similarity.terms import Vector

# As if the store had this many more notes: in a store of two, no word is common.
_UNSEEN_NOTES = 30
_BOILERPLATE_FROM = 3


class Census:
    """Kept between audits. Its counts depend only on the notes that it was last given."""

    def __init__(self) -> None:
        self._profiles: set[Profile] = set()
        self._terms: Counter[int] = Counter()
        self._lines: Counter[int] = Counter()
        self._weights: list[int] = []
        self._lengths: dict[Vector, float] = {}

    def count(self, profiles: Collection[Profile]) -> None:
        current = set(profiles)
        for profile in self._profiles - current:
            self._terms.subtract(profile.terms)
            self._lines.subtract(profile.line_ids)
        for profile in current - self._profiles:
            self._terms.update(profile.terms)
            self._lines.update(profile.line_ids)
        self._profiles = current
        self._lengths = {}
        notes = len(current) + _UNSEEN_NOTES
        # Whole numbers, so that a sum is the same in any order.
        self._weights = [1 + int(100 * log(notes / max(n, 2)) ** 2) for n in range(notes)]

    def weights(self, terms: Iterable[int]) -> Iterator[int]:
        """Each term's inverse document frequency, squared."""
        return map(self._weights.__getitem__, map(self._terms.__getitem__, terms))

    def product(self, terms: Iterable[int], ours: bytes, theirs: bytes) -> int:
        """The dot product of two TF-IDF vectors, given their strengths for these terms."""
        return sum(map(mul, self.weights(terms), map(mul, ours, theirs)))

    def length(self, vector: Vector) -> float:
        if vector not in self._lengths:
            squared = self.product(vector.terms, vector.strengths, vector.strengths)
            self._lengths[vector] = sqrt(squared)
        return self._lengths[vector]

    def boilerplate(self, profile: Profile) -> frozenset[int]:
        """The ids of those of its lines that many notes have."""
        lines = self._lines
        return frozenset([line for line in profile.line_ids if lines[line] >= _BOILERPLATE_FROM])
