"""Read a moment from a field, or a length of time from an option, in the usual spellings."""

import re
from datetime import UTC, datetime, time, timedelta, timezone
from typing import NamedTuple

from memclean.language.dates.written import find_dates
from memclean.text.lazy_regex import lazy_regex

_EPOCH = lazy_regex(r"\d{9,19}(?:\.\d+)?")
_LATEST_EPOCH = 10**10
_CLOCK = lazy_regex(
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?\s?(?P<half>[ap]m)?"
    r"\s?(?:utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?",
    re.IGNORECASE,
)
_LONGEST = 80
_YEARS = range(1970, 2200)
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_PART = lazy_regex(r"([0-9]{1,9}) *([smhdw]) *")


class Timestamp(NamedTuple):
    """A moment, or a whole day."""

    when: datetime
    """In the zone that it was written in; UTC if it names none."""
    whole_day: bool = False
    """Only the day was given, and `when` is its start."""


def read_timestamp(value: object) -> Timestamp | None:
    """Read ISO 8601, Unix time in any usual unit, or a written date with or without a time."""
    if not isinstance(value, str | int | float):
        return None
    try:
        stamp = _read(str(value).strip()[:_LONGEST])
    except (ValueError, OverflowError):
        return None
    return stamp if stamp and stamp.when.year in _YEARS else None


def _read(text: str) -> Timestamp | None:
    if _EPOCH.fullmatch(text):
        seconds = float(text)
        while seconds >= _LATEST_EPOCH:
            seconds /= 1000
        return Timestamp(datetime.fromtimestamp(seconds, UTC))
    try:
        when = datetime.fromisoformat(text)
    except ValueError:
        return _written_out(text)
    return Timestamp(when if when.tzinfo else when.replace(tzinfo=UTC), len(text) <= 10)


def _written_out(text: str) -> Timestamp | None:
    date = next(iter(find_dates(text)), None)
    if date is None or date.day is None:
        return None
    clock = _CLOCK.search(text, date.end)
    return Timestamp(datetime.combine(date.day, _time_of(clock)), whole_day=clock is None)


def _time_of(clock: re.Match[str] | None) -> time:
    if clock is None:
        return time(tzinfo=UTC)
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "pm" else 0)
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)


def parse_duration(text: str) -> int:
    """The seconds in "90s", "30m", "12h", "1d", "1h30m" or a bare number.

    Zero raises `ValueError` like any nonsense: as an age threshold it would make every file old.
    """
    written = text.strip().lower()
    if written.isdigit():
        written += "s"
    if not re.fullmatch(f"(?:{_PART.pattern})+", written):
        raise ValueError("give a length of time such as 90s, 30m, 12h or 1d")
    seconds = sum(int(number) * _SECONDS[unit] for number, unit in _PART.findall(written))
    if not seconds:
        raise ValueError("zero is too short; give a time such as 12h")
    return seconds
