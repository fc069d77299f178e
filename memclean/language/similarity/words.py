"""Compare sentences word by word, whatever their case, markup and punctuation."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from memclean.language.similarity.exclusive_terms import CHOICES, SETTINGS
from memclean.language.terms import stem
from memclean.language.word_lists import NEGATION, NUMBERS
from memclean.text.align import align
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import word_set

Words = tuple[str, ...]

NOT = "not"
"""What `plain_words` makes of every negation."""
QUALIFIERS = word_set("not before after without unless until except instead")
"""Words that turn the rest of their clause round."""

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = lazy_regex(
    rf"\d+(?:[.,:/-]\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|!=|[<>=≤≥≠✅❌✓✗]|(?<=\w)[+#]+"
)
_STRESS = lazy_regex("必须|必須|总是|始终|一定要|可以|必ず")
_FILLERS = word_set("a an the always do does must should please ever you we immer siempre toujours")
_OPPOSED = word_set("on off in out up down over under above below more less most least all only")
_HAN_DIGITS = frozenset("一二两三四五六七八九十")


def words_of(text: str) -> Words:
    """The words, numbers and signs of comparison in a text, in lower case."""
    return tuple(_WORD.findall(text.casefold()))


def plain_words(text: str) -> Words:
    """The words of a text, with one spelling for every negation, and no articles or stress."""
    text = text.casefold().replace("’", "'").replace("can't", "cannot").replace("cannot", "can not")
    text = _STRESS.sub("", NEGATION.sub(f" {NOT} ", text))
    return tuple(word for word in _WORD.findall(text) if word not in _FILLERS)


def stems(words: Words) -> Words:
    """The stem of each English word, and other words as they are."""
    return tuple(stem(word) if word.isascii() else word for word in words)


def is_number(word: str) -> bool:
    """Whether it is a number, a version or a date, in digits or spelt out."""
    return word[0].isdigit() or word in NUMBERS or word in _HAN_DIGITS


@lru_cache(maxsize=100_000)
def is_value(word: str) -> bool:
    """Whether it is a number, or one of a known set of choices, such as npm and pnpm."""
    return is_number(word) or bool(CHOICES.named(word))


def carries_fact(word: str) -> bool:
    """Whether a sentence surely says something else with another word in its place."""
    if is_value(word) or word in QUALIFIERS or word in _OPPOSED or not word.isalpha():
        return True
    return bool(SETTINGS.named(word))


def changes(left: Words, right: Words) -> Iterator[tuple[Words, Words]]:
    """Each run of words in which two sentences differ. One side is empty for an insertion."""
    for same, old, new in align(stems(left), stems(right)):
        if not same:
            yield left[old.start : old.stop], right[new.start : new.stop]


def likeness(left: Sequence[str], right: Sequence[str], least: float = 0) -> float:
    """The share of their words that two texts have in the same order, or 0 if under `least`."""
    # Most audits compare no two texts word by word, and are spared the import.
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(left, right, score_cutoff=least) if left and right else 0
