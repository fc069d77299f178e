"""Find what an unfinished merge left in a text."""

import re
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex

_MARKER = lazy_regex(r"^(?:<{7}|={7}|>{7})(?: .*+)?$", re.MULTILINE)


class Conflict(NamedTuple):
    """A merge conflict, or a marker left over from one."""

    start: int
    end: int
    """From its first marker to the end of its last marker's line."""
    is_whole: bool


def conflicts(text: str) -> list[Conflict]:
    """Whole conflicts, and markers left over. A lone ======= only underlines a heading."""
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return []
    found: list[Conflict] = []
    is_open = False
    for marker in _MARKER.finditer(text):
        sign = marker[0][0]
        if is_open and sign != "<":
            found[-1] = Conflict(found[-1].start, marker.end(), sign == ">")
            is_open = sign != ">"
        elif sign != "=":
            found.append(Conflict(*marker.span(), False))
            is_open = sign == "<"
    return found
