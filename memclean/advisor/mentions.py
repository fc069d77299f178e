"""Whether other texts have what a code span says, in backticks or not."""

import re
from collections.abc import Iterable, Sequence

from memclean.language.similarity.words import carries_fact
from memclean.language.word_lists import STOP_WORDS
from memclean.text.lazy_regex import lazy_regex

_MARKS = lazy_regex(r"`|\*\*|\\(?=[_*])")
_BREAK = lazy_regex(r"(?<=\w[-/_.]) ")
_SIMPLE = lazy_regex(r"[A-Za-z]+|[\W\d]+")
_EMPTY_CALL = lazy_regex(r"(?<=\w)\(\)$")
_WORD_CHARACTER = "[0-9A-Za-z_]"
_SWITCHES = ("true", "false", "yes", "no", "none", "null")


def unmentioned(spans: Sequence[str], own: Iterable[str], others: Iterable[str]) -> list[str]:
    """Those code spans of the `own` texts that `others` lack, even in prose or in a longer span."""
    if not spans:
        return []
    ours, theirs = "\n".join(own), "\n".join(map(_plain, others))
    # A wrap may have fallen inside a path.
    unbroken = _BREAK.sub("", theirs)
    return [
        span
        for span in spans
        if not any(
            _stands_in(theirs, words) or _stands_in(unbroken, _BREAK.sub("", words))
            for words in _wordings(span, ours)
        )
    ]


def _plain(text: str) -> str:
    return " ".join(_MARKS.sub("", text).split())


def _wordings(span: str, text: str) -> list[str]:
    """What to look for. A value such as `off` or `3` is in any text, so it takes its neighbour."""
    code = _EMPTY_CALL.sub("", _plain(span))
    word = code.lower()
    if not code:
        return []
    if _SIMPLE.fullmatch(code) and (carries_fact(word) or word in STOP_WORDS or word in _SWITCHES):
        leads = (before.split()[-1:] for before in text.split(span)[:-1])
        return [_plain(" ".join([*lead, code])) for lead in leads]
    return [code]


def _stands_in(text: str, code: str) -> bool:
    """Whole: `brew` is in `Pot.brew()`, but not in `brewer`, `cold-brew` or `--brew`."""
    if code not in text:
        return False
    # A further part makes another number, version or file of it.
    longer = rf"|\.{_WORD_CHARACTER}" if "." in code else r"|(?<=\d)[.,:]\d"
    start = rf"(?<!{_WORD_CHARACTER})(?<!-)" + r"(?<!\d[.,:])" * code[0].isdigit()
    end = rf"(?!-?{_WORD_CHARACTER}{longer})"
    return bool(re.search(start + re.escape(code) + end, text))
