"""Whether a text says again what a sentence that goes has said, or says something else."""

from collections.abc import Sequence

from memclean.language.back_references import LEANS_BACK
from memclean.language.similarity.words import QUALIFIERS, carries_fact, is_value, plain_words
from memclean.language.terms import terms_of
from memclean.model.finding import Clue
from memclean.rules.duplicates.scope import telling_words

_LEAST_SHARED = 2
_REPEATED = 0.6
_MOST_NEW = 0.25


def echoes(text: str, gone: Sequence[Clue]) -> bool:
    """Whether the text has some of the words of a sentence that goes. It may still be true."""
    terms = terms_of(text)
    return any(len(terms & terms_of(side.text)) >= _LEAST_SHARED for side in gone)


def repeats(text: str, gone: Sequence[Clue]) -> bool:
    """Whether a sentence that goes has most of the text's terms, or the text most of its."""
    ours = terms_of(text)
    return any(
        len(ours & theirs) >= max(_LEAST_SHARED, _REPEATED * min(len(ours), len(theirs)))
        for theirs in (terms_of(side.text) for side in gone)
    )


def surely_repeats(text: str, gone: Sequence[Clue], holds: Clue) -> bool:
    """Whether the text makes the very claim that lost, and hardly any other.

    A sentence that goes may also say true things, and a text that shares only those stays.
    """
    return any(_makes_claim(text, side.text, holds.text) for side in gone)


def _makes_claim(text: str, lost: str, holds: str) -> bool:
    ours, theirs = terms_of(text), terms_of(lost)
    subject = theirs & terms_of(holds)
    is_close = (
        len(ours & theirs) >= max(_LEAST_SHARED, _REPEATED * len(theirs))
        and len(ours - theirs) <= _MOST_NEW * len(ours)
        and len(ours & subject) >= _REPEATED * len(subject)
    )
    said, wrong, right = (set(plain_words(one)) for one in (text, lost, holds))
    if not is_close or QUALIFIERS & (said ^ wrong) or any(map(carries_fact, said - wrong)):
        return False
    is_about_value = any(map(is_value, right - wrong))
    if disputed := {w for w in wrong - right if w[0].isdigit() or (is_about_value and is_value(w))}:
        return disputed <= said
    if QUALIFIERS & (wrong ^ right):
        return subject <= ours
    return bool((ours & theirs) - subject)


def leaning(text: str, gone: Sequence[Clue], holds: Clue) -> int:
    """How many more of its words a sentence that goes has than the one that holds."""
    words = telling_words(text)
    shared = [len(words & telling_words(side.text)) for side in (holds, *gone)]
    return max(shared[1:]) - shared[0]


def is_another_fact(text: str, gone: Sequence[Clue]) -> bool:
    """Whether the text can be read without the sentences that go, and is on something else."""
    is_whole = len(terms_of(text)) > 1 and LEANS_BACK.isdisjoint(plain_words(text)[:1])
    return is_whole and not echoes(text, gone)
