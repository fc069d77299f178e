"""Find two sentences on one subject that cannot both hold."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from memclean.text.similarity.account import Account, Statement
from memclean.text.similarity.amounts import SERIAL, Amount
from memclean.text.similarity.rivals import CHOICES, STATES, Families
from memclean.text.similarity.sentences import Sentence, dice, matches
from memclean.text.similarity.siblings import are_siblings
from memclean.text.similarity.stance import Clause, plain
from memclean.text.similarity.terms import Terms, terms_of

_LIKE = 0.45
_MOST_MATCHES = 40
# How much of their subject two sentences must share, by how many of them are a main point.
_SURE = (0.88, 0.7, 0.5)
_DOUBTFUL = (0.7, 0.55, 0.35)
_FEWEST_DETAIL_TERMS = 3
_MOST_ALTERED_WORDS = 4
_MOSTLY = 0.66
_SAME_BUT_FOR_A_NAME = 0.85
_CHOSEN = re.compile(
    r"\b(?:[Uu]s(?:e|es|ing)|[Pp]refers?|with|via|through|on|in|is)\s+(?:the\s+)?"
    r"(`[^`\s]{2,40}`|[A-Z][\w.+-]{1,40}\w"
    r"|(?<=[Uu]se )[a-z][\w.+-]{1,40}(?= (?:for|to|as) ))"
)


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


class _Side(NamedTuple):
    statement: Statement
    account: Account

    @property
    def terms(self) -> Terms:
        return self.statement.sentence.terms


class _Clash(NamedTuple):
    what: str
    sameness: float
    terms: Terms = frozenset()


def disagreement(left: Account, right: Account) -> Disagreement | None:
    """The clearest one. An unsure one is still reason enough not to merge."""
    doubt = None
    for a, b, points in _worth_reading(left, right):
        # A sentence that was altered in a word counts, whatever else its note still says.
        is_altered = _is_altered(a, b)
        one = _Side(left.statement(a), Account([a], []) if is_altered else left)
        other = _Side(right.statement(b), Account([b], []) if is_altered else right)
        for clash in _clashes(one, other):
            if clash.sameness >= _SURE[points] and not _on_two_subjects(left, a, right, b, clash):
                return Disagreement(a, b, clash.what, True, clash.sameness, points == 2)
            if clash.sameness >= _DOUBTFUL[points]:
                doubt = doubt or Disagreement(a, b, clash.what, False, clash.sameness, points == 2)
    return doubt


def _worth_reading(left: Account, right: Account) -> Iterator[tuple[Sentence, Sentence, int]]:
    """Like sentences and main points, each pair with how many main points it holds."""
    shared = {s.text for s in left.sentences} & {s.text for s in right.sentences}
    ours, theirs = (
        [s for s in account.sentences if not (s.is_reason or s.is_heading or s.text in shared)]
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


def _is_altered(a: Sentence, b: Sentence) -> bool:
    ours, theirs = set(a.text.split()), set(b.text.split())
    return len(ours ^ theirs) <= min(_MOST_ALTERED_WORDS, len(ours & theirs))


def _on_two_subjects(
    left: Account, a: Sentence, right: Account, b: Sentence, clash: _Clash
) -> bool:
    pairs = [(a, b), *matches(left.points, right.points, 0)[:2]]
    return any(are_siblings(left, ours, right, theirs, clash.terms) for ours, theirs in pairs)


def _clashes(one: _Side, other: _Side) -> Iterator[_Clash]:
    yield from _other_rival(one, other, CHOICES)
    # "Status: done" says nothing of what is done.
    if len(one.terms & other.terms) > 1:
        yield from _other_rival(one, other, STATES)
    yield from _other_amount(one, other)
    yield from _denials(one, other)
    yield from _denials(other, one)
    yield from _other_name(one, other)
    yield from _other_order(one, other)


def _denials(no: _Side, yes: _Side) -> Iterator[_Clash]:
    for denied in no.statement.denied:
        for asserted in yes.statement.asserted:
            common = denied.terms & asserted.terms
            if not _is_denied(asserted, denied):
                continue
            # A note that says both is telling two cases apart.
            if yes.account.denies(common) or no.account.asserts(common):
                continue
            sentences = _sameness(no.terms, yes.terms)
            clauses = _sameness(denied.terms, asserted.terms) if len(common) > 1 else sentences
            sameness = min(len(common) / len(denied.terms) + 0.1, (clauses + sentences) / 2)
            is_partial = no.statement.is_hedged and not yes.statement.is_hedged
            if is_partial or asserted.is_purpose or _differ(denied.setting, asserted.setting):
                sameness = min(sameness, _DOUBTFUL[2])
            yield _Clash("one says yes, the other no", sameness)


def _is_denied(asserted: Clause, denied: Clause) -> bool:
    common = len(denied.terms & asserted.terms)
    if denied.text.isascii() and not denied.head <= asserted.terms:
        return False
    return common >= _MOSTLY * min(len(denied.terms), max(len(asserted.terms), 3))


def _differ(one: Terms, other: Terms) -> bool:
    return bool(one - other and other - one)


def _other_amount(one: _Side, other: _Side) -> Iterator[_Clash]:
    for a in one.statement.amounts:
        for b in other.statement.amounts:
            measures = {m for m in a.measures & b.measures if not m.startswith(SERIAL)}
            if (
                measures
                and one.terms & other.terms
                and not _has_amount(other, a)
                and not _has_amount(one, b)
            ):
                yield _swap(one, other, a.written, b.written)


def _has_amount(side: _Side, amount: Amount) -> bool:
    statements = [side.statement, *side.account.about(terms_of(amount.written))]
    return any(amount.agrees(own) for statement in statements for own in statement.amounts)


def _other_rival(one: _Side, other: _Side, families: Families) -> Iterator[_Clash]:
    ours, theirs = one.statement.named(families), other.statement.named(families)
    for a, (family, rival) in ours.items():
        for b, place in theirs.items():
            if place[0] != family or place in ours.values() or (family, rival) in theirs.values():
                continue
            if not (one.account.asserts(terms_of(b)) and other.account.asserts(terms_of(a))):
                yield _swap(one, other, a, b)


def _other_name(one: _Side, other: _Side) -> Iterator[_Clash]:
    """The same sentence but for the name of what is used, each unknown to the other note."""
    for a in _CHOSEN.findall(one.statement.sentence.text):
        for b in _CHOSEN.findall(other.statement.sentence.text):
            if other.account.mentions(terms_of(a)) or one.account.mentions(terms_of(b)):
                continue
            if (clash := _swap(one, other, a, b)).sameness >= _SAME_BUT_FOR_A_NAME:
                yield clash


def _other_order(one: _Side, other: _Side) -> Iterator[_Clash]:
    ours, theirs = (plain(side.statement.sentence.text) for side in (one, other))
    if ours != theirs and ours.replace("before", "after") == theirs.replace("before", "after"):
        yield _Clash("before against after", 1.0)


def _swap(one: _Side, other: _Side, a: str, b: str) -> _Clash:
    swapped = terms_of(f"{a} {b}")
    return _Clash(
        f"{a} against {b}", _sameness(one.terms - swapped, other.terms - swapped), swapped
    )


def _sameness(ours: Terms, theirs: Terms) -> float:
    """Between the share of both and the share of the shorter, which may only say less."""
    if not ours or not theirs:
        return _SURE[2]
    return (dice(ours, theirs) + len(ours & theirs) / min(len(ours), len(theirs))) / 2
