"""Tell when two sentences say a like thing of two subjects, and so neither repeat nor clash."""

from collections.abc import Iterator
from itertools import pairwise

from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.account import Account
from memclean.text.similarity.assertions import plain
from memclean.text.similarity.sentences import Sentence, dice
from memclean.text.similarity.terms import Terms, terms_of

_PARALLEL = 0.5
_LONGEST_NAME = 2
_WORD = lazy_pattern(r"[^\W_\u3040-\u9fff]+")
# What follows these is a means, not a subject.
_CHOOSERS = ("use", "uses", "using", "prefer", "prefers", "with", "via")


def are_siblings(
    left: Account, a: Sentence, right: Account, b: Sentence, apart_from: Terms = frozenset()
) -> bool:
    """As of staging and production, or of two sprints. `apart_from` is the clash being judged."""
    ours, theirs = left.statement(a).marks, right.statement(b).marks
    if any(cases.isdisjoint(theirs.get(kind, cases)) for kind, cases in ours.items()):
        return True
    # With one word in common, as in "SSO status" and "SSO rollout", that word is the subject.
    is_one_topic = len(a.terms & b.terms) < 2 and a.text.split()[0] == b.text.split()[0]
    if is_one_topic or dice(a.terms - apart_from, b.terms - apart_from) < _PARALLEL:
        return False
    slots = set(_subject_slots(left, a, right, apart_from))
    return bool(slots) and not slots.isdisjoint(_subject_slots(right, b, left, apart_from))


def _subject_slots(
    own: Account, sentence: Sentence, other: Account, apart_from: Terms
) -> Iterator[tuple[str, str]]:
    """The words on both sides of each run that is in its own title and nowhere in the other."""

    def is_own(word: str) -> bool:
        terms = terms_of(word) - apart_from
        return (
            bool(terms) and terms <= own.title and word[0].isalpha() and not other.mentions(terms)
        )

    words = ["", *_WORD.findall(plain(sentence.text)), ""]
    others = [(at, word) for at, word in enumerate(words) if not is_own(word)]
    for (start, before), (end, after) in pairwise(others):
        if 0 < end - start - 1 <= _LONGEST_NAME and before not in _CHOOSERS:
            yield before, after
