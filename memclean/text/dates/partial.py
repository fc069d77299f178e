"""Dates that leave something out: "March 3", "March 2026", "Q1 2026", "3/15/26"."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from memclean.text.dates.written import DAY, MONTH, MONTHS, month_number, real_days
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import MOST_MENTIONS
from memclean.text.needles import Needles, matches_at, narrow

_NO_YEAR = r"\b(?![,.]? ?\d{4})"
_SPELLINGS = [
    lazy_pattern(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?P<month>{MONTH})\.? {DAY}{_NO_YEAR}",
        rf"\b{DAY} (?:of )?(?P<month>{MONTH}){_NO_YEAR}",
        rf"\b(?<!\d )(?:(?P<month>{MONTH})|q(?P<quarter>[1-4])),? (?P<year>20\d\d)\b",
    )
]
_NEEDLES = Needles([*(month[:3].encode() for month in MONTHS), b"Q1", b"Q2", b"Q3", b"Q4"])
_HINT = lazy_pattern(r"Q.|...(?:[a-z]{0,6}+[.,]? \d|(?<=\d ...)|(?<=\d.. ...)|(?<= of ...))")
_SHORT_YEAR = lazy_pattern(r"/(?<=\d/)(\d\d?)/([23]\d)(?![\w/])")
_YEARS_BETWEEN_LEAP_DAYS = 8


class PartialDate(NamedTuple):
    start: int
    end: int
    year: int | None
    month: int
    day: int
    """The last that it can mean."""

    def latest(self, written_by: date | None) -> date | None:
        """With no year, its first turn after the last day on which it can have been written."""
        if self.year:
            return date(self.year, self.month, self.day)
        if written_by is None:
            return None
        years = range(written_by.year, written_by.year + _YEARS_BETWEEN_LEAP_DAYS + 1)
        turns = real_days((year, self.month, self.day) for year in years)
        return next((turn for turn in turns if turn >= written_by), None)


def find_partial_dates(text: str) -> Iterator[PartialDate]:
    """The month must have its capital, which tells "May 3" from "may 3 workers share it"."""
    hints = matches_at(_HINT, text, _NEEDLES.starts(narrow(text)))
    for hint in islice(hints, MOST_MENTIONS):
        at = hint.start()
        matches = (spelling.search(text, max(0, at - 8), at + 24) for spelling in _SPELLINGS)
        if match := next((m for m in matches if m and m.start() <= at < m.end()), None):
            yield _partial_date(match)
    for tail in islice(_SHORT_YEAR.finditer(text), MOST_MENTIONS):
        if head := re.search(r"(?<![\w/])\d\d?\Z", text[max(0, tail.start() - 3) : tail.start()]):
            one, other, year = int(head[0]), int(tail[1]), 2000 + int(tail[2])
            for day in real_days([(year, one, other), (year, other, one)])[-1:]:
                yield PartialDate(tail.start() - len(head[0]), tail.end(), year, day.month, day.day)


def _partial_date(match: re.Match[str]) -> PartialDate:
    month = month_number(match["month"]) if match["month"] else 3 * int(match["quarter"])
    if "year" not in match.re.groupindex:
        return PartialDate(*match.span(), None, month, int(match["day"]))
    year = int(match["year"])
    return PartialDate(*match.span(), year, month, monthrange(year, month)[1])
