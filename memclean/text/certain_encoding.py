"""Whether a file that is not UTF-8 was read in the encoding in which it was written."""

from memclean.text.encoding import Decoded
from memclean.text.lazy_pattern import lazy_pattern

_STRAY_RUN = lazy_pattern("[\udc80-\udcff]+")
_SURROGATE = lazy_pattern("[\ud800-\udfff]")
_LETTERS = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜßàáâãäåæçèéêëìíîïñòóôõöøùúûüÿŒœ"
_PUNCTUATION = "‘’“”„–—…•·«»\xa0"
_SYMBOLS = "€£¥¢©®™°±×÷§¶µ²³½¼¾ºª¡¿"
_WORD = lazy_pattern(f"[A-Za-z{_LETTERS}]+")
# Where Western text never has a symbol or a capital, another code page has its letters.
_MISPLACED = lazy_pattern(
    f"[A-Za-z{_LETTERS}][£¥³½¼¾º¿¡±¶©§µ][a-z{_LETTERS}]|[a-z][À-Þ]|[ÂÃ][{_PUNCTUATION}{_SYMBOLS}]"
    f"|â€|[{_LETTERS}]{{4}}|[{_LETTERS}{_SYMBOLS}]{{5}}"
)
_WESTERN_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿäöß",
    "áéíóúüñàâãçêôõèìòù",
    "åäöæøéüóô",
)


def is_certain(decoded: Decoded) -> bool:
    """Any bytes can be read as cp1252, so what is read must also look like Western text."""
    if decoded.is_binary:
        return False
    if decoded.is_wide:
        return not _SURROGATE.search(decoded.raw)
    strays = "".join(_STRAY_RUN.findall(decoded.raw)).encode("utf-8", "surrogateescape")
    characters = set(strays.decode("cp1252", "replace"))
    if not characters <= set(_LETTERS + _PUNCTUATION + _SYMBOLS) or _MISPLACED.search(decoded.text):
        return False
    words = {word.lower() for word in _WORD.findall(decoded.text) if not word.isascii()}
    return all(map(_is_western, words))


def _is_western(word: str) -> bool:
    """Its accented letters are few, and belong together in some language."""
    accented = [letter for letter in word if not letter.isascii()]
    is_mostly_plain = len(word) == 1 or len(accented) < len(word)
    return is_mostly_plain and any(set(accented) <= set(known) for known in _WESTERN_ALPHABETS)
