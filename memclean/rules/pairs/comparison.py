"""Two notes side by side. Nothing here depends on how common a term is, so it can be kept."""

from array import array
from collections.abc import Collection
from itertools import compress
from typing import NamedTuple

from memclean.model.cached import cached_property
from memclean.rules.pairs.profile import Profile
from memclean.text.dates.written import find_dates
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.account import Account
from memclean.text.similarity.disagreement import Disagreement, disagreement, main_points_may_clash
from memclean.text.similarity.sentences import Sentence, coverage, dice, matches, sentences_of
from memclean.text.similarity.siblings import are_siblings
from memclean.text.similarity.terms import Vector, terms_of

_SAME_LINES = 0.70
_SAME_WORDS = 0.80
_MOST_WORDS = 20_000
_COPY_TERMS = 0.5
_FEW_NEW_TERMS, _SMALL_NEW_SHARE = 3, 0.3
_MOSTLY_TEMPLATE = 0.5
_FORM_WORDS = 6
_ALIGNED = 0.3
_NUMBER = lazy_pattern(r"\d+")


class Shared(NamedTuple):
    """The terms that two notes have in common, and their strengths in each."""

    terms: "array[int]"
    left: bytes
    right: bytes


class Comparison:
    def __init__(self, left: Profile, right: Profile, boilerplate: frozenset[int]) -> None:
        """`boilerplate` holds the ids of lines that both notes, and others too, have."""
        self.left, self.right = left, right
        self._boilerplate = boilerplate

    @cached_property
    def vectors(self) -> tuple[Vector, Vector]:
        """Less the boilerplate."""
        return self.left.own_vector(self._boilerplate), self.right.own_vector(self._boilerplate)

    @cached_property
    def shared(self) -> Shared:
        left, right = self.vectors
        ours = dict(zip(left.terms, left.strengths, strict=True))
        in_ours = list(map(ours.get, right.terms))
        terms = array("I", compress(right.terms, in_ours))
        return Shared(
            terms, bytes(filter(None, in_ours)), bytes(compress(right.strengths, in_ours))
        )

    @cached_property
    def likeness(self) -> float | None:
        """For a copy, edited lightly or not at all: the share of lines, or of words, in common."""
        left, right = self.left, self.right
        if self._boilerplate and not self._are_among_many_copies:
            return None
        if (lines := _jaccard(left.line_ids, right.line_ids)) > _SAME_LINES:
            return lines
        if len(self.shared.terms) < _COPY_TERMS * max(len(v.terms) for v in self.vectors):
            return None
        from rapidfuzz.distance import Indel

        ours, theirs = (p.document.body.lower().split()[:_MOST_WORDS] for p in (left, right))
        words = Indel.normalized_similarity(ours, theirs) if ours and theirs else 0
        return words if words >= _SAME_WORDS else None

    @cached_property
    def fill_one_form(self) -> bool:
        """Whether both are mostly a template, filled in for another day or subject."""
        lines = max(len(self.left.line_ids), len(self.right.line_ids))
        if len(self._boilerplate) <= _MOSTLY_TEMPLATE * lines:
            return False
        ours, theirs = self._own_texts
        if (days := _days(ours)) and (other_days := _days(theirs)) and days != other_days:
            return True
        words = [terms_of(_NUMBER.sub(" ", text)) for text in (ours, theirs)]
        subjects = [words[0] - words[1], words[1] - words[0]]
        # Notes that say much the same in their own lines are duplicates, template or not.
        if len(words[0] & words[1]) > _FORM_WORDS and dice(*words) >= _ALIGNED:
            return False
        if any(subjects) and _differ_in_numbers(ours, theirs):
            return True
        headlines = (terms_of(profile.headline) for profile in (self.left, self.right))
        return all(map(frozenset.intersection, subjects, headlines))

    @property
    def _own_texts(self) -> tuple[str, str]:
        return self.left.own_text(self._boilerplate), self.right.own_text(self._boilerplate)

    @property
    def _are_among_many_copies(self) -> bool:
        """Many copies of a note share lines as a template does, but add little of their own."""
        if self.fill_one_form:
            return False
        for text, other in zip(self._own_texts, (self.right, self.left), strict=True):
            own = terms_of(text)
            if len(own.difference(other.terms)) <= max(_FEW_NEW_TERMS, _SMALL_NEW_SHARE * len(own)):
                return True
        return False

    @cached_property
    def are_siblings(self) -> bool:
        """Whether they say a like thing of two subjects: staging and production, two sprints."""
        if self._is_one_of_many:
            return False
        ours, theirs = self.left.account, self.right.account
        closest = matches(ours.points, theirs.points, _ALIGNED)[:2]
        return any(are_siblings(ours, a, theirs, b) for a, b in closest)

    @cached_property
    def containment(self) -> float:
        """How much of the shorter note the longer one says."""
        ours, theirs = (self._own_sentences(profile) for profile in (self.left, self.right))
        return coverage(ours, theirs) if self.is_left_shorter else coverage(theirs, ours)

    @property
    def is_left_shorter(self) -> bool:
        return len(self.vectors[0].terms) <= len(self.vectors[1].terms)

    @property
    def _is_one_of_many(self) -> bool:
        """There may be thousands of such copies, so only their own lines are read at first."""
        return bool(self._boilerplate and self.likeness)

    def _own_lines_may_disagree(self) -> bool:
        ours, theirs = map(self._own_sentences, (self.left, self.right))
        return disagreement(Account(ours, ours), Account(theirs, theirs)) is not None

    def _own_sentences(self, profile: Profile) -> list[Sentence]:
        return (
            sentences_of(profile.own_text(self._boilerplate))
            if self._boilerplate
            else profile.sentences
        )

    @cached_property
    def main_points_may_clash(self) -> bool:
        return main_points_may_clash(self.left.account, self.right.account)

    @cached_property
    def disagreement(self) -> Disagreement | None:
        left, right = self.left, self.right
        if self._is_one_of_many and not self._own_lines_may_disagree():
            return None
        # Lines that were only shuffled or wrapped anew read as other sentences, but are not.
        is_shuffled = set(left.line_ids) == set(right.line_ids)
        if is_shuffled or left.document.body.split() == right.document.body.split():
            return None
        return disagreement(left.account, right.account)

    @cached_property
    def passages(self) -> tuple[tuple[int, int], ...]:
        """The lines that say the same, each paired with its best match."""
        pairs: dict[int, int] = {}
        for a, b in matches(self.left.account.sentences, self.right.account.sentences, _ALIGNED):
            if a.line not in pairs and b.line not in pairs.values():
                pairs[a.line] = b.line
        return tuple(sorted(pairs.items()))


def _jaccard(left: Collection[int], right: Collection[int]) -> float:
    shared = len(set(left).intersection(right))
    return shared / (len(left) + len(right) - shared or 1)


def _differ_in_numbers(left: str, right: str) -> bool:
    ours, theirs = (set(_NUMBER.findall(text)) for text in (left, right))
    return bool(ours - theirs and theirs - ours)


def _days(text: str) -> set[object]:
    return {found.readings for found in find_dates(text)}
