"""Tell whether two sentences are the same but for one negation or one value."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from memclean.language.sentences import Sentence
from memclean.language.similarity.amounts import amounts_in
from memclean.language.similarity.exclusive_terms import CHOICES
from memclean.language.similarity.words import (
    NOT,
    Words,
    is_number,
    is_value,
    plain_words,
    stems,
    words_of,
)
from memclean.language.terms import terms_of
from memclean.rules.duplicates.profile import Profile
from memclean.rules.duplicates.scope import are_named_for_cases, have_own_scopes
from memclean.text.wording import word_set

_PRESENT = word_set("is are must should always never use uses need needs require requires runs")
_PAST = word_set("was were had")
_LIMITS = word_set("max maximum min minimum most least limit under within")


class Opposites(NamedTuple):
    """Two sentences that cannot both hold."""

    left: Sentence
    right: Sentence
    difference: str
    """In a few words, for the finding's message."""


def frame_of(sentence: Sentence) -> Words:
    """The sentence without negations and values. Opposites have the same frame."""
    words = [word for word in plain_words(sentence.text) if word != NOT]
    return stems(tuple("#" if is_value(word) else word for word in words))


def opposed_points(left: Profile, right: Profile) -> Opposites | None:
    """A main point of each note, if the two are opposites and on one subject."""
    is_guidance = left.is_guidance and right.is_guidance
    for ours, theirs in product(left.main_points, right.main_points):
        found = opposites(ours, theirs, is_guidance)
        if found and not _have_own_subjects(left, right, found):
            return found
    return None


def opposites(left: Sentence, right: Sentence, is_guidance: bool) -> Opposites | None:
    """How two sentences say the opposite, or None if they do not.

    `is_guidance` says that both are standing rules, whatever their wording.
    """
    ours, theirs = plain_words(left.text), plain_words(right.text)
    if not (left.terms and right.terms) or _PAST.intersection(ours):
        return None
    if ours in _without_one_negation(theirs) or theirs in _without_one_negation(ours):
        return Opposites(left, right, "one says yes, the other no")
    if len(ours) != len(theirs) or not (is_guidance or _PRESENT.intersection(words_of(left.text))):
        return None
    stemmed = zip(stems(ours), stems(theirs), strict=True)
    differing = [at for at, (a, b) in enumerate(stemmed) if a != b]
    if len(differing) != 1:
        return None
    a, b = ours[differing[0]], theirs[differing[0]]
    if is_number(a) and is_number(b):
        are_opposed = _set_other_amounts(left, right, bool(_LIMITS.intersection(ours)))
    else:
        # Two bans agree, and a choice before the last word may be the subject, not the value.
        are_opposed = _are_rivals(a, b) and NOT not in ours and _is_chosen(ours, differing[0])
    return Opposites(left, right, f"{a} against {b}") if are_opposed else None


def _without_one_negation(words: Words) -> Iterator[Words]:
    return (words[:at] + words[at + 1 :] for at, word in enumerate(words) if word == NOT)


def _set_other_amounts(left: Sentence, right: Sentence, is_limit: bool) -> bool:
    """A serial number, as in "phase 2", and a tally of tests or files set nothing."""
    ours, theirs = (list(amounts_in(sentence.text.lower())) for sentence in (left, right))
    if not (ours or theirs):
        return is_limit
    pairs = zip(ours, theirs, strict=False)
    return any(not a.agrees(b) and not a.is_serial for a, b in pairs)


def _are_rivals(left: str, right: str) -> bool:
    named = product(CHOICES.named(left).values(), CHOICES.named(right).values())
    return any(a[0] == b[0] and a != b for a, b in named)


def _is_chosen(words: Words, at: int) -> bool:
    return at > 0 and (words[at - 1] in ("use", "uses", "prefer") or at == len(words) - 1)


def _have_own_subjects(left: Profile, right: Profile, found: Opposites) -> bool:
    """Whether the notes are on two steps, days or services, though the sentences do not say so."""
    numbers = [{word for word in words_of(p.name) if word[0].isdigit()} for p in (left, right)]
    if all(numbers) and numbers[0] != numbers[1]:
        return True
    if have_own_scopes(left, found.left, right, found.right):
        return True
    said = found.left.terms | found.right.terms
    if are_named_for_cases(left, right, said):
        return True
    if left.is_guidance and right.is_guidance:
        return False
    return all(
        terms_of(f"{one.name} {one.title}") - said - other.counts.keys()
        for one, other in ((left, right), (right, left))
    )
