"""Reduce a text in any script to terms: the stems of its content words."""

import sys
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, filterfalse

import snowballstemmer

from memclean.language.word_lists import STOP_WORDS
from memclean.text.file_names import NOTE_TYPES
from memclean.text.lazy_regex import lazy_regex

Terms = frozenset[str]

_LONGEST_WORD = 40
_FOREIGN_STEM = 6
_ASCII_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_FOREIGN_LETTER = lazy_regex(r"[^\W\x00-\x7f]")
_PLAIN_WORD = lazy_regex(r"\w+")
_RUN = lazy_regex(
    r"(?P<han>[\u3400-\u9fff]+)|(?P<hangul>[가-힣]+)|(?P<katakana>[ァ-ヺー]{2,})"
    r"|(?P<unspaced>[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+)"
    r"|(?:[^\W\u0e00-\u0eff\u3040-\u9fff가-힣]|[\u0900-\u0963\u0966-\u0dff])+"
)
_HAN_FILLER = lazy_regex(
    "必须|必須|一定|总是|總是|始终|不要|禁止|可以|需要|使用|应该|所有|之前|之后|因为|用户"
    "|[的了是在和与把被请都要也就这那个不为及或必使]"
)
_HANGUL_ENDING = lazy_regex(
    "(?<=.)(?:에서는|에서|에는|으로|부터|까지|한다|하고|하기|하지|하는|해야|된다|이다|합니다"
    "|[은는이가을를에의로와과도만할한])$"
)
_HANGUL_FILLER = frozenset(["항상", "반드시", "절대", "않는다", "금지", "사용", "한다", "이다"])
_KEYWORD = lazy_regex(r"[^\W\d_][^\W_]{2,30}")
_NO_SUBJECT = STOP_WORDS | {*NOTE_TYPES, "index", "memory", "new", "note", "notes"}


class _Stemmer(threading.local):
    """A stemmer must not be shared between threads."""

    def __init__(self) -> None:
        self.english = snowballstemmer.stemmer("english")
        # `stem` remembers its answers itself.
        self.english.maxCacheSize = 0


class _Vocabulary(dict[bytes, tuple[str, ...]]):
    """The terms of each token met so far."""

    def __missing__(self, token: bytes) -> tuple[str, ...]:
        text = token.decode().lower()
        terms = self[token] = _word(text) if text.isascii() else tuple(_pieces(text))
        return terms


_STEMMER = _Stemmer()
_VOCABULARY = _Vocabulary()


def terms_of(text: str) -> Terms:
    """The distinct terms of a text."""
    return frozenset(_terms(text))


def term_counts(text: str) -> Counter[str]:
    """How often a text uses each of its terms."""
    return Counter(_terms(text))


def word_terms(word: str) -> tuple[str, ...]:
    """The terms of one lower-case word: none for a stop word, several in a script like Chinese."""
    return _VOCABULARY[word.encode()]


@cache
def stem(word: str) -> str:
    """The part that the forms of a lower-case word share."""
    if not word.isalpha():
        return word
    if not word.isascii():
        return word[: max(4, min(len(word) - 2, _FOREIGN_STEM))]
    return sys.intern(_STEMMER.english.stemWord(word))


def _terms(text: str) -> Iterator[str]:
    tokens = text.encode("utf-8", "replace").translate(_ASCII_WORDS).split()
    return chain.from_iterable(filter(None, map(_VOCABULARY.__getitem__, tokens)))


def _pieces(token: str) -> Iterator[str]:
    """The terms of a token that is not ASCII.

    Scripts without spaces have no words to find, so they give overlapping characters.
    """
    token = unicodedata.normalize("NFKC", token)
    # English with a dash, an arrow or an emoji is spared the patterns for other scripts.
    if not _FOREIGN_LETTER.search(token):
        yield from chain.from_iterable(map(_word, _PLAIN_WORD.findall(token)))
        return
    for run in _RUN.finditer(token):
        word = run[0]
        if run["han"]:
            for part in _HAN_FILLER.split(word):
                yield from chain(part, _grams(part, 2))
        elif run["hangul"]:
            if (word := _HANGUL_ENDING.sub("", word)) not in _HANGUL_FILLER:
                yield from _grams(word[:4], 2)
        elif run["katakana"]:
            yield word.rstrip("ー")
        elif run["unspaced"]:
            yield from _grams(word, 3)
        else:
            yield from _word(word)


def _word(word: str) -> tuple[str, ...]:
    if word in STOP_WORDS or len(word) > _LONGEST_WORD or (len(word) < 2 and word.isalpha()):
        return ()
    return (stem(word),)


def _grams(run: str, size: int) -> Iterator[str]:
    return (run[at : at + size] for at in range(max(len(run) - size + 1, bool(run))))


# Folding an index tries many cuts, each with the same titles.
@lru_cache(maxsize=8192)
def keywords(text: str) -> tuple[str, ...]:
    """The words of a title that say what it is about: in lower case, in order, each once."""
    return tuple(
        filterfalse(_NO_SUBJECT.__contains__, dict.fromkeys(_KEYWORD.findall(text.lower())))
    )
