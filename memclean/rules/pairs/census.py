"""How common each term and each line is in a store."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat
from math import log, sqrt
from operator import mul

from memclean.rules.pairs.profile import Profile
from memclean.text.similarity.terms import Vector

# As if the store had this many more notes: in a store of two, no word is common.
_UNSEEN_NOTES = 30
_BOILERPLATE_FROM = 3


class Weights:
    """Inverse document frequencies."""

    def __init__(self, frequencies: Mapping[int, int], notes: int) -> None:
        notes += _UNSEEN_NOTES
        # Whole numbers, so that a sum is the same in any order.
        squares = [1 + int(100 * log(notes / max(n, 2)) ** 2) for n in range(notes)]
        self._of_rarest = squares[1]
        self._squares = {term: squares[n] for term, n in frequencies.items() if n > 2}
        self._lengths: dict[Vector, float] = {}

    def squared(self, terms: Iterable[int]) -> Iterator[int]:
        return map(self._squares.get, terms, repeat(self._of_rarest))

    def product(self, terms: Iterable[int], ours: bytes, theirs: bytes) -> int:
        """The dot product of two TF-IDF vectors, given their strengths for these terms."""
        return sum(map(mul, self.squared(terms), map(mul, ours, theirs)))

    def length(self, vector: Vector) -> float:
        if vector not in self._lengths:
            squared = self.product(vector.terms, vector.strengths, vector.strengths)
            self._lengths[vector] = sqrt(squared)
        return self._lengths[vector]


class Boilerplate:
    """Kept between audits. Its counts depend only on the notes that it was last given."""

    def __init__(self) -> None:
        self._profiles: set[Profile] = set()
        self._lines: Counter[int] = Counter()

    def count(self, profiles: Collection[Profile]) -> None:
        current = set(profiles)
        for profile in self._profiles - current:
            self._lines.subtract(profile.line_ids)
        for profile in current - self._profiles:
            self._lines.update(profile.line_ids)
        self._profiles = current

    def shared_by(self, left: Profile, right: Profile) -> frozenset[int]:
        """The ids of the lines that both notes have, and others too."""
        shared = set(left.line_ids).intersection(right.line_ids)
        return frozenset([line for line in shared if self._lines[line] >= _BOILERPLATE_FROM])
