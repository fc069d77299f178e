"""Reduce a text in any script to terms: numbers that stand for its stemmed content words."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import chain, repeat
from math import log
from typing import Any
from zlib import crc32

from msgspec import Struct

from memclean.model.pace import give_way
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.rivals import TOOLS
from memclean.text.similarity.vocabulary import STOP_WORDS, SYNONYM_ROWS

Terms = frozenset[int]
_Meaning = int | tuple[int, ...]
"""A token's one term, or else all of them. A token in ASCII never has several."""

_STEM_LENGTH = 6
_LONGEST_WORD = 40
_MOST_REMEMBERED = 400_000
_ENDING = lazy_pattern(r"(?<=...)(?:ies|ied|ing|ed|(?<![su])s|ly)$|(?<=^..)(?:ies|ied)$")
_ASCII_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
# The usual ones in English, which is then spared the patterns below.
_MARKS_TO_SPACES = dict.fromkeys(map(ord, "—–→←’‘“”·•×≥≤≈§✓✅"), " ")
_RUN = lazy_pattern(
    r"(?P<han>[\u3400-\u9fff]+)|(?P<hangul>[가-힣]+)|(?P<katakana>[ァ-ヺー]{2,})"
    r"|(?P<unspaced>[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+)"
    r"|(?:[^\W\u0e00-\u0eff\u3040-\u9fff가-힣]|[\u0900-\u0963\u0966-\u0dff])+"
)
_HAN_FILLER = lazy_pattern(
    "必须|必須|一定|总是|總是|始终|不要|禁止|可以|需要|使用|应该|所有|之前|之后|因为|用户"
    "|[的了是在和与把被请都要也就这那个不为及或必使]"
)
_HANGUL_ENDING = lazy_pattern(
    "(?<=.)(?:에서는|에서|에는|으로|부터|까지|한다|하고|하기|하지|하는|해야|된다|이다|합니다"
    "|[은는이가을를에의로와과도만할한])$"
)
_HANGUL_FILLER = frozenset(["항상", "반드시", "절대", "않는다", "금지", "사용", "한다", "이다"])


class Vector(Struct, frozen=True, eq=False):
    """A text's distinct terms and how strongly it uses each, packed."""

    terms: "array[int]"
    strengths: bytes


def terms_of(text: str) -> Terms:
    found: set[Any] = set(_meanings(text))
    found.discard(())
    for several in () if text.isascii() else _tuples(found):
        found.remove(several)
        found.update(several)
    return frozenset(found)


def vector_of(text: str) -> Vector:
    give_way()
    counts: Counter[Any] = Counter(_meanings(text))
    counts.pop((), None)
    try:
        return _packed(counts)
    except TypeError:
        for several in _tuples(counts):
            counts.update(several * counts.pop(several))
        return _packed(counts)


def _packed(counts: Counter[int]) -> Vector:
    """Raises TypeError for a key that is no single term."""
    terms = array("I", list(counts))
    families = families_of(counts.keys())
    terms.extend(families)
    uses = [*counts.values(), *repeat(1, len(families))]
    try:
        strengths = bytes(uses).translate(_STRENGTHS)
    except ValueError:
        strengths = bytes(map(_strength, uses))
    return Vector(terms, strengths)


def families_of(terms: Set[int]) -> Terms:
    """A term for each family of tools named, which "use npm" and "use pnpm" have in common."""
    return frozenset([_TOOL_FAMILIES[tool] for tool in _TOOL_FAMILIES.keys() & terms])


def _strength(count: int) -> int:
    """Logarithmic term frequency, in tenths."""
    return round(10 + 10 * log(count))


def _meanings(text: str) -> Iterator[_Meaning]:
    return map(_KNOWN.__getitem__, text.encode("utf-8", "replace").translate(_ASCII_WORDS).split())


def _tuples(meanings: Iterable[_Meaning]) -> list[tuple[int, ...]]:
    return [meaning for meaning in meanings if type(meaning) is tuple]


def stem(word: str) -> str:
    """The same for the forms of a lower-case word. The cut serves inflected languages too."""
    if not word.isalpha():
        return word
    if not word.isascii():
        return word[: max(4, min(len(word) - 2, _STEM_LENGTH))]
    if word.endswith(("s", "ed", "ing", "ly")) and (ending := _ENDING.search(word, len(word) - 3)):
        word = word[: ending.start()] + ("y" if ending[0].startswith("ie") else "")
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        word = word[:-1]
    return word[:_STEM_LENGTH]


def _pieces(token: str) -> Iterator[str]:
    """Scripts without spaces have no words to find, so they give overlapping characters."""
    token = unicodedata.normalize("NFKC", token).translate(_MARKS_TO_SPACES)
    if token.isascii() and token.replace(" ", "a").isalnum():
        yield from chain.from_iterable(map(_word, token.split()))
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
    root = stem(word)
    return (_CANONICAL.get(root, root),)


def _grams(run: str, size: int) -> Iterator[str]:
    return (run[at : at + size] for at in range(max(len(run) - size + 1, bool(run))))


class _KnownTokens(dict[bytes, _Meaning]):
    """Stemming each distinct word only once is most of this module's speed."""

    def __missing__(self, token: bytes) -> _Meaning:
        text = token.decode().lower()
        words = _word(text) if text.isascii() else tuple(_pieces(text))
        meaning: _Meaning = ()
        if len(words) == 1:
            meaning = crc32(words[0].encode())
        elif words:
            meaning = tuple(map(crc32, map(str.encode, words)))
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(token) <= _LONGEST_WORD:
            self[token] = meaning
        return meaning


_CANONICAL = {stem(word): stem(row[0]) for row in SYNONYM_ROWS for word in row}
_STRENGTHS = bytes([0, *map(_strength, range(1, 256))])
_KNOWN = _KnownTokens()
_TOOL_FAMILIES = {tool: crc32(row.encode()) for row in TOOLS.split("\n") for tool in terms_of(row)}
