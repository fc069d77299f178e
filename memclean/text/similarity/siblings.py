"""Tell when two sentences say a like thing of two subjects, and so neither repeat nor clash."""

import re
from collections.abc import Iterator

from memclean.text.similarity.account import Account
from memclean.text.similarity.sentences import Sentence, dice
from memclean.text.similarity.stance import plain
from memclean.text.similarity.terms import Terms, terms_of

_PARALLEL = 0.5
_WORD = re.compile(r"[^\W_\u3040-\u9fff]+")
# What follows these is a means, not a subject.
_CHOOSERS = ("use", "uses", "using", "prefer", "prefers", "with", "via")


def are_siblings(
    left: Account, a: Sentence, right: Account, b: Sentence, apart_from: Terms = frozenset()
) -> bool:
    """As of staging and production, or of two sprints. `apart_from` is the clash being judged."""
    ours, theirs = left.statement(a).marks, right.statement(b).marks
    if any(cases.isdisjoint(theirs.get(kind, cases)) for kind, cases in ours.items()):
        return True
    if dice(a.terms, b.terms) < _PARALLEL:
        return False
    slots = set(_subject_slots(left, a, right, apart_from))
    return bool(slots) and not slots.isdisjoint(_subject_slots(right, b, left, apart_from))


def _subject_slots(
    own: Account, sentence: Sentence, other: Account, apart_from: Terms
) -> Iterator[tuple[str, str]]:
    """The words on both sides of each word that is in its own title and nowhere in the other."""
    words = ["", *_WORD.findall(plain(sentence.text)), ""]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        terms = terms_of(word) - apart_from
        is_named = terms and terms <= own.title and not word[0].isdigit()
        if is_named and before not in _CHOOSERS and not other.mentions(terms):
            yield before, after
