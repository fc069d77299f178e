"""Judge every likely pair of a store's notes, once for all the pair rules."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from math import sqrt
from typing import Any, NamedTuple

from memclean.rules.pairs.census import Census
from memclean.rules.pairs.comparison import Comparison
from memclean.rules.pairs.profile import Profile, profile_of
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.dates import find_dates
from memclean.text.similarity.shortlist import shortlist


class Kind(Enum):
    SAME = auto()
    COPY = auto()
    REWORDED = auto()
    CONTAINED = auto()
    CONFLICT = auto()
    OVERLAP = auto()


DUPLICATES = (Kind.SAME, Kind.COPY, Kind.REWORDED, Kind.CONTAINED)


class Pair(NamedTuple):
    kind: Kind
    similarity: float
    comparison: Comparison

    @property
    def notes(self) -> tuple[Document, Document]:
        return self.comparison.left.document, self.comparison.right.document


class Scores(NamedTuple):
    cosine: float
    gist: float
    contained: float

    @property
    def blend(self) -> float:
        return (3 * self.cosine + min(max(self.gist, self.cosine), 2 * self.cosine)) / 4


def pairs_of(store: Store) -> list[Pair]:
    return store.derived(_survey)


def _survey(store: Store) -> list[Pair]:
    return related_pairs(store.memories, store.carried)


def related_pairs(notes: Sequence[Document], carried: dict[object, Any]) -> list[Pair]:
    """The most similar first."""
    twins: dict[bytes, list[Profile]] = defaultdict(list)
    for profile in map(profile_of, notes):
        if profile.fingerprint and not _is_daily_log(profile.document):
            twins[profile.fingerprint].append(profile)
    profiles = [first for first, *_ in twins.values()]
    # Taken out while in use, so that an audit that fails or runs beside this one cannot skew it.
    census: Census = carried.pop(Census, None) or Census()
    census.count(profiles)
    known: dict[object, Comparison] = carried.get(Comparison, {})
    compared = {}
    boilerplate = cache(census.boilerplate)
    pairs = [
        Pair(Kind.SAME, 1.0, Comparison(first, twin, frozenset()))
        for first, *others in twins.values()
        for twin in others
    ]
    for a, b in shortlist([profile.terms for profile in profiles]):
        left, right = profiles[a], profiles[b]
        key = (left, right, boilerplate(left) & boilerplate(right))
        comparison = compared[key] = known.get(key) or Comparison(*key)
        if pair := judge(comparison, scores(comparison, census)):
            pairs.append(pair)
    carried.update({Census: census, Comparison: compared})
    return sorted(pairs, key=lambda pair: -pair.similarity)


def scores(comparison: Comparison, census: Census) -> Scores:
    shared = census.weight(comparison.shared)
    ours, theirs = map(census.weight, comparison.terms)
    a, b = comparison.left.gist, comparison.right.gist
    gist = census.weight(a & b) / (sqrt(census.weight(a) * census.weight(b)) or 1)
    return Scores(shared / (sqrt(ours * theirs) or 1), gist, shared / (min(ours, theirs) or 1))


def judge(comparison: Comparison, score: Scores) -> Pair | None:
    likeness = comparison.likeness
    contained = max(comparison.containment) if score.contained >= 0.45 else 0
    if not likeness and score.blend < 0.2 and contained < 0.5:
        return None
    clash = comparison.disagreement
    similarity = likeness or score.blend
    if clash and clash.is_sure:
        return Pair(Kind.CONFLICT, similarity, comparison)
    if not clash and not comparison.are_siblings:
        if likeness:
            return Pair(Kind.COPY, likeness, comparison)
        if contained >= 0.8:
            return Pair(Kind.CONTAINED, contained, comparison)
        if score.blend >= 0.5:
            return Pair(Kind.REWORDED, similarity, comparison)
    if clash or similarity >= 0.26 or contained >= 0.5:
        return Pair(Kind.OVERLAP, similarity, comparison)
    return None


def _is_daily_log(note: Document) -> bool:
    if not note.stem[:1].isdigit():
        return False
    return any((day.start, day.end) == (0, len(note.stem)) for day in find_dates(note.stem))
