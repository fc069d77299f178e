"""Line up two sequences."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

# An exact alignment takes a bit for each pair of items; past this, the middle is one block.
_MOST_PAIRS = 1_000_000_000


class Run(NamedTuple):
    """A stretch in which two sequences are the same, or differ."""

    same: bool
    old: range
    new: range


def align(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Run]:
    """Alternating runs of equal and differing items that cover both sequences."""
    head = _shared_run(old, new)
    tail = _shared_run(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    matches = [
        (0, 0, head),
        *((head + a, head + b, n) for a, b, n in _matches(old[head:old_end], new[head:new_end])),
        (old_end, new_end, tail),
    ]
    blocks = []
    old_at = new_at = 0
    for old_start, new_start, size in matches:
        if old_start > old_at or new_start > new_at:
            blocks.append(Run(False, range(old_at, old_start), range(new_at, new_start)))
        old_at, new_at = old_start + size, new_start + size
        if size:
            blocks.append(Run(True, range(old_start, old_at), range(new_start, new_at)))
    return blocks


def _shared_run(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int, int]]:
    if not 1 < len(old) * len(new) <= _MOST_PAIRS:
        return []
    from rapidfuzz.distance import Indel

    # rapidfuzz compares hashes; numbering the items rules out collisions.
    numbers: dict[Hashable, int] = {}
    left, right = ([numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new))
    blocks = Indel.editops(left, right).as_matching_blocks()
    return [(block.a, block.b, block.size) for block in blocks if block.size]
