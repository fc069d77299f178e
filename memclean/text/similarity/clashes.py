"""The ways in which two sentences can contradict each other."""

from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from memclean.text.dates.written import find_dates
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.account import Account, Statement
from memclean.text.similarity.amounts import Amount
from memclean.text.similarity.assertions import Clause
from memclean.text.similarity.rivals import CHOICES, STATES, Families
from memclean.text.similarity.sentences import dice
from memclean.text.similarity.terms import Terms, terms_of

# The sameness from which a clash between two main points is a doubt, and is sure.
DOUBT, SAME_POINT = 0.35, 0.5
_LONG_SENTENCE = 14
_MOSTLY = 0.66
_SAME_BUT_FOR_A_NAME = 0.85
_OPPOSITES = (("before", "after"), ("always", "never"), ("always", "do not"), ("always", "don't"))
_SCHEDULE = lazy_pattern(r"\b(?:scheduled|planned|due|deadline|until|ends|starts|expires|moved)\b")


class Side(NamedTuple):
    statement: Statement
    account: Account

    @property
    def terms(self) -> Terms:
        return self.statement.sentence.terms


class Clash(NamedTuple):
    what: str
    sameness: float
    terms: Terms = frozenset()


def clashes(one: Side, other: Side) -> Iterator[Clash]:
    yield from _one_word_turned(one, other)
    yield from _other_rival(one, other, CHOICES)
    # "Status: done" says nothing of what is done.
    if len(one.terms & other.terms) > 1:
        yield from _other_rival(one, other, STATES)
    yield from _other_amount(one, other)
    yield from _denials(one, other)
    yield from _denials(other, one)
    yield from _other_name(one, other)
    yield from _other_day(one, other)


def _denials(no: Side, yes: Side) -> Iterator[Clash]:
    for denied in no.statement.denied:
        for asserted in yes.statement.asserted:
            common = denied.terms & asserted.terms
            if not _is_denied(asserted, denied) or asserted.harms - denied.terms:
                continue
            # A note that says both is telling two cases apart.
            if yes.account.denies(common) or no.account.asserts(common):
                continue
            sentences = _sameness(no.terms, yes.terms)
            clauses = _sameness(denied.terms, asserted.terms) if len(common) > 1 else sentences
            sameness = min(len(common) / len(denied.terms) + 0.1, (clauses + sentences) / 2)
            if (
                _is_loose(no, yes)
                or asserted.is_purpose
                or _differ(denied.setting, asserted.setting)
            ):
                sameness = min(sameness, DOUBT)
            yield Clash("one says yes, the other no", sameness)


def _is_loose(no: Side, yes: Side) -> bool:
    """A hedged denial, one against a story, or one clause of a long sentence on something else."""
    if yes.statement.is_story:
        return True
    if no.statement.is_hedged and not yes.statement.is_hedged:
        return True
    is_long = max(len(no.terms), len(yes.terms)) > _LONG_SENTENCE
    return is_long and dice(no.terms, yes.terms) < _MOSTLY


def _is_denied(asserted: Clause, denied: Clause) -> bool:
    common = len(denied.terms & asserted.terms)
    if denied.text.isascii() and not denied.head <= asserted.terms:
        return False
    return common >= _MOSTLY * min(len(denied.terms), max(len(asserted.terms), 3))


def _differ(one: Terms, other: Terms) -> bool:
    return bool(one - other and other - one)


def _other_amount(one: Side, other: Side) -> Iterator[Clash]:
    """Two numbers that may measure different things are a doubt, no more."""
    if one.terms.isdisjoint(other.terms):
        return
    for a, b in product(one.statement.amounts, other.statement.amounts):
        if a.is_serial or b.is_serial or _has_amount(other, a) or _has_amount(one, b):
            continue
        clash = _swap(one, other, a.written, b.written)
        is_one_measure = not a.measures.isdisjoint(b.measures)
        yield clash if is_one_measure else clash._replace(sameness=min(clash.sameness, DOUBT))


def _has_amount(side: Side, amount: Amount) -> bool:
    statements = chain([side.statement], side.account.about(terms_of(amount.written)))
    return any(amount.agrees(own) for statement in statements for own in statement.amounts)


def _other_rival(one: Side, other: Side, families: Families) -> Iterator[Clash]:
    ours, theirs = one.statement.named(families), other.statement.named(families)
    for a, (family, rival) in ours.items():
        for b, place in theirs.items():
            if place[0] != family or place in ours.values() or (family, rival) in theirs.values():
                continue
            if not (one.account.asserts(terms_of(b)) and other.account.asserts(terms_of(a))):
                yield _swap(one, other, a, b)


def _other_name(one: Side, other: Side) -> Iterator[Clash]:
    """The same sentence but for the name of what is used, each unknown to the other note."""
    for a in one.statement.names:
        for b in other.statement.names:
            if other.account.mentions(terms_of(a)) or one.account.mentions(terms_of(b)):
                continue
            if (clash := _swap(one, other, a, b)).sameness >= _SAME_BUT_FOR_A_NAME:
                yield clash


def _other_day(one: Side, other: Side) -> Iterator[Clash]:
    """Only of what is to come: two things that happened may well have two dates."""
    ours, theirs = (side.statement.sentence.text for side in (one, other))
    if not (_SCHEDULE.search(ours.lower()) and _SCHEDULE.search(theirs.lower())):
        return
    a, b = find_dates(ours), find_dates(theirs)
    if a and b and set(a[-1].readings).isdisjoint(b[-1].readings):
        yield _swap(one, other, ours[a[-1].start : a[-1].end], theirs[b[-1].start : b[-1].end])


def _one_word_turned(one: Side, other: Side) -> Iterator[Clash]:
    """The same sentence but for one word, however hard its clauses are to read."""
    ours, theirs = one.statement.plain, other.statement.plain
    for a, b in _OPPOSITES:
        if ours != theirs and ours.replace(a, b) == theirs.replace(a, b):
            first, second = (a, b) if ours.count(a) > theirs.count(a) else (b, a)
            yield Clash(f"{first} against {second}", 1.0)


def _swap(one: Side, other: Side, a: str, b: str) -> Clash:
    swapped = terms_of(f"{a} {b}")
    return Clash(f"{a} against {b}", _sameness(one.terms - swapped, other.terms - swapped), swapped)


def _sameness(ours: Terms, theirs: Terms) -> float:
    """Between the share of both and the share of the shorter, which may only say less."""
    if not ours or not theirs:
        return SAME_POINT
    return (dice(ours, theirs) + len(ours & theirs) / min(len(ours), len(theirs))) / 2
