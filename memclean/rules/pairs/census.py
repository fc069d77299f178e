"""How common each term and each line is in a store."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat
from math import log, sqrt
from operator import mul, truediv

from memclean.rules.pairs.profile import Profile
from memclean.text.similarity.terms import Vector

# As if the store had this many more notes: in a store of two, no word is common.
_UNSEEN_NOTES = 30
_BOILERPLATE_FROM = 3
_NO_LINES: frozenset[int] = frozenset()


class Weights:
    """Inverse document frequencies."""

    def __init__(self, frequencies: Mapping[int, int], notes: int) -> None:
        notes += _UNSEEN_NOTES
        # Whole numbers, so that a sum is the same in any order.
        squares = [1 + int(100 * log(notes / max(n, 2)) ** 2) for n in range(notes)]
        self._of_rarest = squares[1]
        self._squares = {term: squares[n] for term, n in frequencies.items() if n > 2}
        self._sizes: dict[Vector, tuple[float, int]] = {}

    def squared(self, terms: Iterable[int]) -> Iterator[int]:
        return map(self._squares.get, terms, repeat(self._of_rarest))

    def drift_from(self, earlier: "Weights") -> float:
        """The most by which a cosine, or a share of a text's weight, can have grown since."""
        terms = self._squares.keys() | earlier._squares.keys()
        growths = {self._of_rarest / earlier._of_rarest}
        growths.update(map(truediv, self.squared(terms), earlier.squared(terms)))
        return max(growths) / min(growths)

    def product(self, terms: Iterable[int], ours: bytes, theirs: bytes) -> int:
        """The dot product of two TF-IDF vectors, given their strengths for these terms."""
        return sum(map(mul, self.squared(terms), map(mul, ours, theirs)))

    def length(self, vector: Vector) -> float:
        return self._size(vector)[0]

    def total(self, vector: Vector) -> int:
        """Of its terms' squared weights, however strongly it uses them."""
        return self._size(vector)[1]

    def _size(self, vector: Vector) -> tuple[float, int]:
        if vector not in self._sizes:
            squares, strengths = list(self.squared(vector.terms)), vector.strengths
            length = sqrt(sum(map(mul, squares, map(mul, strengths, strengths))))
            self._sizes[vector] = length, sum(squares)
        return self._sizes[vector]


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
        if not shared:
            return _NO_LINES
        return frozenset([line for line in shared if self._lines[line] >= _BOILERPLATE_FROM])
