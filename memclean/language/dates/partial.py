"""Dates that leave something out: "March 3", "March 2026", "Q1 2026", "3/15/26"."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from memclean.language.dates.written import DAY, MONTH, MONTHS, month_number, real_days
from memclean.text.lazy_regex import lazy_regex

_NO_YEAR = r"\b(?![,.]? ?\d{4})"
# The month must have its capital, which tells "May 3" from "may 3 workers share it".
_MONTH = rf"(?=[A-Z])(?P<month>(?i:{MONTH}))"
_SPELLINGS = [
    lazy_regex(pattern)
    for pattern in (
        rf"\b{_MONTH}\.? {DAY}{_NO_YEAR}",
        rf"\b{DAY} (?:of )?{_MONTH}{_NO_YEAR}",
        rf"\b(?<!\d )(?:{_MONTH}|Q(?P<quarter>[1-4])),? (?P<year>20\d\d)\b",
    )
]
_ANCHOR = lazy_regex("|".join([*(month[:3] for month in MONTHS), "Q[1-4]"]))
_SHORT_YEAR = lazy_regex(r"/(?<=\d/)(\d\d?)/([23]\d)(?![\w/])")
_YEARS_BETWEEN_LEAP_DAYS = 8


class PartialDate(NamedTuple):
    """A date that leaves out its year, century or day."""

    start: int
    end: int
    year: int | None
    month: int
    day: int
    """The last that it can mean."""

    def latest(self, written_by: date | None) -> date | None:
        """The last day that it can mean. With no year, that is its first turn from `written_by`."""
        if self.year:
            return date(self.year, self.month, self.day)
        if written_by is None:
            return None
        years = range(written_by.year, written_by.year + _YEARS_BETWEEN_LEAP_DAYS + 1)
        turns = real_days((year, self.month, self.day) for year in years)
        return next((turn for turn in turns if turn >= written_by), None)


def find_partial_dates(text: str) -> Iterator[PartialDate]:
    """Every such date in the text. One may be the start or the end of a whole date."""
    for anchor in _ANCHOR.finditer(text):
        at = anchor.start()
        matches = (spelling.search(text, max(0, at - 8), at + 24) for spelling in _SPELLINGS)
        if match := next((m for m in matches if m and m.start() <= at < m.end()), None):
            yield _partial_date(match)
    for tail in _SHORT_YEAR.finditer(text):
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
