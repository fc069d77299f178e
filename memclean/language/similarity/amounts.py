"""Read the numbers in a sentence, each with what it measures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.language.terms import stem
from memclean.language.word_lists import NUMBERS, STOP_WORDS
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import word_set

_SERIAL = "#"

_NUMBER = lazy_regex(
    r"(?<![a-z0-9_#/.,§-])v?(?P<value>\d{1,3}(?:,\d{3})+|\d{1,9}(?:[.:]\d{1,9}){0,3}"
    rf"|(?:{'|'.join(NUMBERS[1:])})\b)(?![\d/]|-\d)[ -]?(?P<unit>%|[a-z]+|[^\W\d])?"
)
# "One" and 一 are mostly articles, so they count only as a limit or before a counter.
_ONE = lazy_regex(r"\b(needs?|requires?|least|most|only|exactly) one\b(?! of)")
_HAN_DIGITS = dict(zip("一二两兩三四五六七八九", (1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_NUMBER = lazy_regex(
    "(?<![第这這每同唯统統])(?!一[个個次])(?:([二三四五六七八九])?(十))?([一二两兩三四五六七八九])?"
    "(?<=[一二两兩三四五六七八九十])(?=[个個次名人天日秒回行层層位倍]|分[钟鐘間]|小[时時]|時間)"
)
_WORD = lazy_regex(r"[^\W\d]+")
_LOOK_BACK = 40
_ORDINALS = word_set("""
    phase step stage part section chapter sprint iteration round wave milestone pr mr issue ticket
    task bug story epic item case scenario option tier level layer line lines row note copy variant
    number fact rule point example entry run session week day adr rfc exit code status http error
    january february march april june july august september october november december
""")
# What a piece of work came to is history, and holds for that piece only.
_TALLIES = frozenset(map(stem, ["files", "tests", "commits", "prs", "findings", "new", "tickets"]))
_SCALES: dict[str, dict[str, float]] = {
    "time": {
        "ms millisecond": 0.001,
        "s sec second 秒 초": 1,
        "m min minute 分 분": 60,
        "h hr hour": 3_600,
        "d day 天 일": 86_400,
        "week": 604_800,
        "month": 2_592_000,
        "year": 31_536_000,
    },
    "size": {"kb kib": 1, "mb mib": 1_024, "gb gib": 1_024**2},
    "share": {"% percent": 1},
    "length": {"char character column col": 1},
}
_UNITS = {
    stem(name): (measure, scale)
    for measure, units in _SCALES.items()
    for names, scale in units.items()
    for name in names.split()
}


class Amount(NamedTuple):
    """A number in a sentence, and what it measures."""

    value: str
    measures: frozenset[str]
    """A kind of unit, or else the words on either side: "time", "port", "retry"."""
    written: str

    @property
    def is_serial(self) -> bool:
        """Whether it only tells one case from the next, as in "phase 2"."""
        return any(measure.startswith(_SERIAL) for measure in self.measures)

    def agrees(self, other: "Amount") -> bool:
        """Whether both can be the same value, as 3.12 and 3.12.1 can."""
        short, long = sorted((self.value + ".", other.value + "."), key=len)
        return long.startswith(short)


def amounts_in(text: str) -> Iterator[Amount]:
    """The amounts in a lower-case text."""
    text = _in_digits(text)
    for number in _NUMBER.finditer(text):
        written, unit = number["value"], number["unit"] or ""
        value = str(NUMBERS.index(written) + 1) if written.isalpha() else written.replace(",", "")
        before = _WORD.findall(text, max(0, number.start() - _LOOK_BACK), number.start())
        if stem(unit) in _UNITS and value.replace(".", "", 1).isdigit():
            measure, scale = _UNITS[stem(unit)]
            yield Amount(f"{float(value) * scale:g}", frozenset([measure]), number[0])
        elif before and before[-1] in _ORDINALS and text[number.start() - 2].isalpha():
            yield Amount(value, frozenset([_SERIAL + before[-1]]), written)
        elif stem(unit) not in _TALLIES:
            # A number in words counts what follows it, and is no setting's value.
            is_count = written.isalpha() and unit != "times"
            label = [] if is_count else [w for w in before if w not in STOP_WORDS][-1:]
            beside = [word for word in (*label, unit) if word and word not in STOP_WORDS]
            if not written.isalpha() or unit not in STOP_WORDS:
                yield Amount(value, frozenset(map(_label, beside)), written)


def _in_digits(text: str) -> str:
    def digits(number: re.Match[str]) -> str:
        tens = _HAN_DIGITS.get(number[1], 1) if number[2] else 0
        return str(10 * tens + _HAN_DIGITS.get(number[3], 0)) if number[0] else ""

    text = _ONE.sub(r"\1 1", text)
    return text if text.isascii() else _HAN_NUMBER.sub(digits, text)


def _label(word: str) -> str:
    return stem(word) if word.isascii() else word[:2]
