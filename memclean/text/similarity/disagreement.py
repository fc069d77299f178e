"""Find two sentences on one subject that cannot both hold."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.account import Account
from memclean.text.similarity.assertions import plain
from memclean.text.similarity.clashes import DOUBT, SAME_POINT, Clash, Side, clashes
from memclean.text.similarity.sentences import Sentence, matches
from memclean.text.similarity.siblings import are_siblings
from memclean.text.similarity.terms import Terms, terms_of

_LIKE = 0.45
_MOST_MATCHES = 40
# How much of their subject two sentences must share, by how many of them are a main point.
_SURE = (0.88, 0.7, SAME_POINT)
_DOUBTFUL = (0.7, 0.55, DOUBT)
_FEWEST_DETAIL_TERMS = 3
_MOST_ALTERED_WORDS = 4
_LONG_NOTE = 40
_MOST_COPIED = 2
_VALUE = lazy_pattern(r"\b(?:with|via|to|in|on|by|as|is|use|uses) (?=(?:the )?(\w+))")


class Disagreement(NamedTuple):
    left: Sentence
    right: Sentence
    what: str
    """In a few words: "30 seconds against 60 seconds"."""
    is_sure: bool
    sameness: float
    """How far the two sentences share their subject, the clash itself aside."""
    is_main_point: bool
    """Both sentences state their note's main point."""


def disagreement(left: Account, right: Account) -> Disagreement | None:
    """The clearest one. An unsure one is still reason enough not to merge."""
    doubt = None
    for a, b, points in _worth_reading(left, right):
        for clash in _clashes(left, a, right, b):
            is_sure = clash.sameness >= _SURE[points] and (
                points or not _may_be_chance(left, a, right, b)
            )
            if is_sure and not _on_two_subjects(left, a, right, b, clash):
                return Disagreement(a, b, clash.what, True, clash.sameness, points == 2)
            if clash.sameness >= _DOUBTFUL[points]:
                doubt = doubt or Disagreement(a, b, clash.what, False, clash.sameness, points == 2)
    return doubt or _other_value(left, right)


def _other_value(left: Account, right: Account) -> Disagreement | None:
    """One main point with two values, in words that no list knows: "owned by the X team"."""
    if len({s.text for s in left.sentences} & {s.text for s in right.sentences}) > _MOST_COPIED:
        return None
    for a, b in product(left.points, right.points):
        ours, theirs = a.terms - b.terms, b.terms - a.terms
        if len(ours) == len(theirs) == 1 < len(a.terms & b.terms):
            values = _value_in(a, ours), _value_in(b, theirs)
            if all(values) and not (right.mentions(ours) or left.mentions(theirs)):
                return Disagreement(a, b, " against ".join(values), False, DOUBT, True)
    return None


def _value_in(sentence: Sentence, term: Terms) -> str:
    words = _VALUE.findall(plain(sentence.text))
    return next((word for word in words if terms_of(word) == term), "")


def main_points_may_clash(left: Account, right: Account) -> bool:
    """If not, no disagreement is one of main points. Far quicker than finding the clearest."""
    found = (c for a, b in product(left.points, right.points) for c in _clashes(left, a, right, b))
    return any(clash.sameness >= DOUBT for clash in found)


def _clashes(left: Account, a: Sentence, right: Account, b: Sentence) -> Iterator[Clash]:
    # A sentence that was altered in a word counts, whatever else its note still says.
    is_altered = _is_altered(a, b)
    one = Side(left.statement(a), Account([a], []) if is_altered else left)
    other = Side(right.statement(b), Account([b], []) if is_altered else right)
    return clashes(one, other)


def _worth_reading(left: Account, right: Account) -> Iterator[tuple[Sentence, Sentence, int]]:
    """Like sentences and main points, each pair with how many main points it holds."""
    shared = {s.text for s in left.sentences} & {s.text for s in right.sentences}
    ours, theirs = (
        [s for s in account.sentences if _is_claim(s) and s.text not in shared]
        for account in (left, right)
    )
    main = product((s for s in left.points if s in ours), (s for s in right.points if s in theirs))
    # In a copy, each sentence that differs stands for one of the original's.
    is_copy = len(shared) > max(len(ours), len(theirs))
    like = matches(ours, theirs, 0 if is_copy else _LIKE)[:_MOST_MATCHES]
    for a, b in dict.fromkeys([*like, *main]):
        points = (a in left.points) + (b in right.points)
        is_close = len(a.terms & b.terms) >= _FEWEST_DETAIL_TERMS - points
        if points == 2 or is_close or (is_copy and _is_altered(a, b)):
            yield a, b, points


def _is_claim(sentence: Sentence) -> bool:
    """Not history or a heading, nor output that is quoted on a line of its own."""
    text = sentence.text
    is_quoted = text.count("`") % 2 == 1 and "`" in (text[0], text[-1]) and not sentence.is_code
    return not (sentence.is_reason or sentence.is_heading or is_quoted)


def _is_altered(a: Sentence, b: Sentence) -> bool:
    shared = len(a.words & b.words)
    return len(a.words) + len(b.words) - 2 * shared <= min(_MOST_ALTERED_WORDS, shared)


def _may_be_chance(left: Account, a: Sentence, right: Account, b: Sentence) -> bool:
    """Among the many details of two long notes, some pair will look opposed."""
    are_long = min(len(left.sentences), len(right.sentences)) > _LONG_NOTE
    return are_long and not _is_altered(a, b)


def _on_two_subjects(left: Account, a: Sentence, right: Account, b: Sentence, clash: Clash) -> bool:
    pairs = [(a, b), *matches(left.points, right.points, 0)[:2]]
    return any(are_siblings(left, ours, right, theirs, clash.terms) for ours, theirs in pairs)
