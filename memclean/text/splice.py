"""Replace parts of a text and leave the rest alone."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple


class Splice(NamedTuple):
    """The replacement of `start:end` with a text."""

    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with the splices made. Their offsets refer to the original."""
    parts = []
    at = 0
    for splice in in_order(splices):
        parts += [text[at : splice.start], splice.text]
        at = splice.end
    return "".join([*parts, text[at:]])


def in_order(splices: Iterable[Splice]) -> list[Splice]:
    """The splices sorted by place. Insertions at one place keep their order."""
    ordered = sorted(splices, key=lambda splice: splice[:2])
    if any(later.start < earlier.end for earlier, later in pairwise(ordered)):
        raise ValueError("two edits overlap")
    return ordered
