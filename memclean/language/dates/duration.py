"""Read a length of time as people type it."""

import re

_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_PART = re.compile(r"([0-9]{1,9}) *([smhdw]) *")


def parse_duration(text: str) -> int:
    """Seconds in "90s", "30m", "12h", "1d", "1h30m" or a bare number of seconds.

    Zero raises `ValueError` like any nonsense: as an age threshold it would make every file old.
    """
    written = text.strip().lower()
    if written.isdigit():
        written += "s"
    if not re.fullmatch(f"(?:{_PART.pattern})+", written):
        raise ValueError("give a length of time such as 90s, 30m, 12h or 1d")
    seconds = sum(int(number) * _SECONDS[unit] for number, unit in _PART.findall(written))
    if not seconds:
        raise ValueError("zero would count every temp file as abandoned; give a time such as 12h")
    return seconds
