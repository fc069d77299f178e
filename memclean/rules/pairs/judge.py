"""Decide what two notes are to each other. Every threshold of that decision is here."""

from enum import Enum, auto
from math import inf, log2, prod, sqrt
from typing import NamedTuple

from memclean.rules.pairs.census import Weights
from memclean.rules.pairs.comparison import Comparison
from memclean.store.document import Document

# Ranks: from where a pair is read closely, may be listed, and is close.
_WORTH_READING, _RELATED, CLOSE = 0.24, 0.28, 0.38
# Two notes this brief may disagree in the few words that they have.
BRIEF_NOTE, _WORTH_READING_IF_BRIEF = 40, 0.08
_REWORDED, _REWORDED_GIST, _REWORDED_COVERAGE = 0.52, 0.30, 0.42
_SAME_GIST, _SAME_GIST_COVERAGE = 0.55, 0.5
# Long notes on one subject resemble each other without repeating each other.
_CHANCE_PER_DOUBLING, _REWORDED_PER_DOUBLING = 0.025, 0.055
_TERMS_WITHIN, _TERMS_WITHIN_IF_BRIEF, _FEWEST_TERMS_WITHIN = 0.55, 0.35, 4
_MUCH_LONGER = 1.4
_PARTLY_CONTAINED, _CONTAINED = 0.6, 0.8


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
    rank: float = 1.0
    """The similarity, less what two notes of this length share by chance."""

    @property
    def notes(self) -> tuple[Document, Document]:
        return self.comparison.left.document, self.comparison.right.document


class Unrelated(NamedTuple):
    """Two notes that are not worth a person's look."""

    margin: float = 1.0
    """They stay so until the weights have drifted by this factor."""


def judge(comparison: Comparison, weights: Weights) -> Pair | Unrelated:
    if comparison.fill_one_form:
        return Unrelated(inf)
    similarity = comparison.likeness or _cosine(comparison, weights)
    fewest, most = sorted(len(vector.terms) for vector in comparison.vectors)
    short_of_containing = inf if comparison.likeness else _short_of_containing(comparison, weights)
    contained = comparison.containment if short_of_containing <= 1 else 0
    chance = _CHANCE_PER_DOUBLING * _doublings(fewest)
    rank = similarity - chance
    if contained >= _PARTLY_CONTAINED:
        rank = max(rank, CLOSE)
    if rank < (least := _WORTH_READING_IF_BRIEF if fewest <= BRIEF_NOTE else _WORTH_READING):
        short_of_reading = (least + chance) / similarity if similarity else inf
        return Unrelated(min(short_of_reading, short_of_containing))
    if rank < _RELATED and not comparison.main_points_may_clash:
        return Unrelated()

    clash = comparison.disagreement
    if clash and clash.is_main_point and (clash.is_sure or rank >= _WORTH_READING):
        rank = max(rank, CLOSE)
    if clash and clash.is_sure and rank >= _RELATED:
        return Pair(Kind.CONFLICT, similarity, comparison, rank)
    if rank < _RELATED:
        return Unrelated()
    if clash or comparison.are_siblings:
        return Pair(Kind.OVERLAP, similarity, comparison, rank)
    if comparison.likeness:
        return Pair(Kind.COPY, similarity, comparison, rank)
    if contained >= _CONTAINED and most > _MUCH_LONGER * fewest:
        return Pair(Kind.CONTAINED, contained, comparison, rank)
    is_reworded = contained >= _CONTAINED or _is_reworded(comparison, weights, similarity)
    return Pair(Kind.REWORDED if is_reworded else Kind.OVERLAP, similarity, comparison, rank)


def _is_reworded(comparison: Comparison, weights: Weights, similarity: float) -> bool:
    """Their terms, headlines and sentences all agree. Headlines that agree well need less else."""
    size = sqrt(prod(len(vector.terms) for vector in comparison.vectors))
    beyond_chance = similarity - _REWORDED_PER_DOUBLING * _doublings(size)
    if beyond_chance < CLOSE:
        return False
    gist = _gist(comparison, weights)
    if gist >= _SAME_GIST and comparison.containment >= _SAME_GIST_COVERAGE:
        return True
    is_alike = beyond_chance >= _REWORDED and gist >= _REWORDED_GIST
    return is_alike and comparison.containment >= _REWORDED_COVERAGE


def _short_of_containing(comparison: Comparison, weights: Weights) -> float:
    """Matching sentences is costly, so most of the shorter note's terms must be shared first.

    This is how many times more of them that would take.
    """
    shared = comparison.shared.terms
    shorter = comparison.vectors[not comparison.is_left_shorter]
    if len(shared) < _FEWEST_TERMS_WITHIN:
        return inf
    # Its headline is much of a brief note, and need not be contained.
    needed = _TERMS_WITHIN if len(shorter.terms) > BRIEF_NOTE else _TERMS_WITHIN_IF_BRIEF
    return needed * weights.total(shorter) / sum(weights.squared(shared))


def _doublings(terms: float) -> float:
    return log2(max(terms / BRIEF_NOTE, 1))


def _cosine(comparison: Comparison, weights: Weights) -> float:
    ours, theirs = map(weights.length, comparison.vectors)
    return weights.product(*comparison.shared) / (ours * theirs or 1)


def _gist(comparison: Comparison, weights: Weights) -> float:
    """The cosine of the two notes' names, descriptions and first lines."""
    a, b = comparison.left.gist, comparison.right.gist
    shared, ours, theirs = (sum(weights.squared(terms)) for terms in (a & b, a, b))
    return shared / (sqrt(ours * theirs) or 1)
