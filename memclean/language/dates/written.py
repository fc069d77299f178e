"""Find calendar days in text, in the usual spellings."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex

# Not calendar.month_name, which follows the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SHORT_MONTHS = [name[:3].lower() for name in MONTHS]
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"

# Every spelling holds a year, so the text is scanned for that alone.
_YEAR = lazy_regex(r"(?:19|20|２０)\d\d(?!\d)")
_AFTER_YEAR = [
    lazy_regex(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<mark>[-/.‑–／])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\.?\d)",
        r" ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일号號]",
        r"\. (?P<month>\d\d?)\. (?P<day>\d\d?)(?=\.)",
        rf"(?P<mark>[-/ ])(?P<month>{MONTH})(?P=mark){DAY}\b",
    )
]
_BEFORE_YEAR = [
    lazy_regex(rf"(?<![a-z\d])(?<!\d[./-]){pattern}\Z", re.IGNORECASE)
    for pattern in (
        rf"(?P<month>{MONTH})\.?\s(?:the\s)?{DAY}(?:,\s?|\s)",
        rf"{DAY}(?:\.?\s(?:of\s)?|[-/])(?P<month>{MONTH})(?:\.?,?\s|[-/])",
        r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)",
    )
]
_LONGEST_START = len("September the 22nd, ") + 2


class WrittenDate(NamedTuple):
    """A date's span in a text, and the days that it can mean."""

    start: int
    end: int
    readings: tuple[date, ...]
    """Earliest first. There are two for 03/04/2026, which is March or April."""

    @property
    def day(self) -> date | None:
        """The day that it means, or None if the spelling is ambiguous."""
        return self.readings[0] if len(self.readings) == 1 else None


def find_dates(text: str) -> list[WrittenDate]:
    """Days written with their year, in order. A time of day after one is not part of its span."""
    dates: list[WrittenDate] = []
    for year in _YEAR.finditer(text):
        if found := _date_around(text, year, dates[-1].end if dates else 0):
            dates.append(found)
    return dates


def parse_date(text: str) -> date | None:
    """The day that a value such as `2026-03-01T09:00Z` starts with, unless it is ambiguous."""
    text = text.strip()
    return next((found.day for found in find_dates(text[:40]) if found.start == 0), None)


def month_number(written: str) -> int:
    return int(written) if written.isdigit() else _SHORT_MONTHS.index(written[:3].casefold()) + 1


def real_days(candidates: Iterable[tuple[int, int, int]]) -> tuple[date, ...]:
    """The (year, month, day) candidates that are on the calendar, earliest first."""
    days = set()
    for candidate in candidates:
        try:
            days.add(date(*candidate))
        except ValueError:
            continue
    return tuple(sorted(days))


def _date_around(text: str, year: re.Match[str], floor: int) -> WrittenDate | None:
    start, end = year.span()
    if text[start - 1 : start].isdigit() or text[end : end + 1].isdigit():
        return None
    window = max(floor, start - _LONGEST_START)
    for pattern in _AFTER_YEAR:
        if (match := pattern.match(text, end)) and (days := _readings(year, match, False)):
            return WrittenDate(start, match.end(), days)
    for pattern in _BEFORE_YEAR:
        if match := pattern.search(text, window, start):
            days = _readings(year, match, match["month"].isdigit())
            return WrittenDate(match.start(), end, days) if days else None
    return None


def _readings(year: re.Match[str], match: re.Match[str], either_order: bool) -> tuple[date, ...]:
    month, day = month_number(match["month"]), int(match["day"])
    orders = [(month, day), (day, month)] if either_order else [(month, day)]
    return real_days((int(year[0]), *order) for order in orders)
