"""Cut a change down to the lines around it, so that a small edit to a huge index stays cheap."""

from functools import lru_cache
from typing import NamedTuple

from memclean.model.group import Change
from memclean.text.encoding import decode

CONTEXT = 3
_SHORTEST_CUT = 4096


class Part(NamedTuple):
    before: bytes | None
    after: bytes | None
    start: int = 0
    """How many bytes above it were left out."""


def changed_part(change: Change) -> Part:
    """From the first difference to the last, with its context. Only plain UTF-8 is cut."""
    old, new = change.before, change.after
    if not old or not new or len(old) < _SHORTEST_CUT or not _is_plain_whole(old):
        return Part(old, new)
    head, tail = change.untouched
    start, end = head, len(old) - tail - 1
    for _ in range(CONTEXT + 1):
        start = max(old.rfind(b"\n", 0, start), 0)
        end = found if (found := old.find(b"\n", end + 1)) >= 0 else len(old) - 1
    start, end = start + bool(start), end + 1
    before, after = old[start:end], new[start : end + len(new) - len(old)]
    return Part(before, after, start) if _is_plain(after) else Part(old, new)


def _is_plain(data: bytes) -> bool:
    decoded = decode(data)
    is_unusual = decoded.bom or decoded.is_binary or b"\r" in data
    return decoded.encoding == "utf-8" and not is_unusual


# Thousands of groups edit the same index.
_is_plain_whole = lru_cache(maxsize=16)(_is_plain)
