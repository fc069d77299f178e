"""Replace parts of a text and leave the rest alone."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Offsets refer to the original text."""
    parts = []
    at = 0
    for splice in in_order(splices):
        parts += [text[at : splice.start], splice.text]
        at = splice.end
    return "".join([*parts, text[at:]])


def in_order(splices: Iterable[Splice]) -> list[Splice]:
    """Insertions at one place keep their order."""
    ordered = sorted(splices, key=lambda splice: splice[:2])
    if any(later.start < earlier.end for earlier, later in pairwise(ordered)):
        raise ValueError("two edits overlap")
    return ordered
