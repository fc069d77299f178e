"""The difference between a file's bytes before and after, as a person may see it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from memclean.model.group import Change
from memclean.text.align import Block, align
from memclean.text.diff.changed_part import CONTEXT, Part, changed_part
from memclean.text.encoding import Decoded, decode
from memclean.text.secrets import masked
from memclean.text.visible import visible


class DiffLine(NamedTuple):
    sign: str
    """One of "-", "+" and " "; "@" heads a hunk and "\\" remarks on the line above."""
    text: str
    old: int | None = None
    new: int | None = None


class _Side(NamedTuple):
    decoded: Decoded
    stored: list[str]
    """Equal only where the bytes are equal."""
    ends: list[str]


def diff_lines(change: Change) -> list[DiffLine]:
    """Secrets are masked. Pass each text through `visible` to show it."""
    part = changed_part(change)
    old, new = _side(part.before), _side(part.after)
    if old.decoded.is_binary or new.decoded.is_binary:
        sizes = (("-", change.before), ("+", change.after))
        shown = [DiffLine(sign, f"(binary, {len(data):,} bytes)") for sign, data in sizes if data]
        return [DiffLine("@", "@@ binary @@"), *shown]
    lines: list[DiffLine] = []
    blocks = align(old.stored, new.stored)
    writer = _LineWriter(change, part, adds=any(b.new and not b.same for b in blocks))
    for hunk in _hunks(blocks):
        lines += writer.hunk(hunk)
    if None not in (change.before, change.after) and _form(old.decoded) != _form(new.decoded):
        forms = [DiffLine("-", _form(old.decoded)), DiffLine("+", _form(new.decoded))]
        lines += [DiffLine("@", "@@ encoding @@"), *forms]
    return lines


def unified(change: Change) -> str:
    old = "/dev/null" if change.before is None else f"a/{change.path}"
    new = "/dev/null" if change.after is None else f"b/{change.path}"
    body = [line.text if line.sign == "@" else line.sign + line.text for line in diff_lines(change)]
    return "".join(
        visible(line) + "\n" for line in [masked(f"--- {old}"), masked(f"+++ {new}"), *body]
    )


def changed_lines(change: Change) -> tuple[list[str], list[str]]:
    """The lines removed and added, as stored. For digests only: nothing is masked."""
    part = changed_part(change)
    old, new = _ended(_side(part.before)), _ended(_side(part.after))
    blocks = [block for block in align(old, new) if not block.same]
    return (
        [old[at] for block in blocks for at in block.old],
        [new[at] for block in blocks for at in block.new],
    )


def _ended(side: _Side) -> list[str]:
    """A line that only gains or loses the last place in a file with no last newline is the same."""
    if not side.ends or side.ends[-1]:
        return side.stored
    return [*side.stored[:-1], side.stored[-1] + (side.ends[0] or "\n")]


@lru_cache(maxsize=8)
def _side(data: bytes | None) -> _Side:
    decoded = decode(data or b"")
    lines = decoded.raw_lines()
    if not lines[-1][0]:
        lines.pop()
    tag = decoded.encoding if decoded.is_wide else ""
    stored = [tag + line + end for line, end in lines]
    if stored and decoded.bom:
        stored[0] = "\ufeff" + stored[0]
    return _Side(decoded, stored, [end for _, end in lines])


def _shown(data: bytes | None) -> list[str]:
    return masked(decode(data or b"").text).split("\n")


# Apart, so that the new texts of many groups do not push out the index that they all start from.
_shown_before, _shown_after = lru_cache(maxsize=64)(_shown), lru_cache(maxsize=2)(_shown)


@lru_cache(maxsize=16)
def _line_ends(data: bytes) -> list[int]:
    return [end.start() for end in re.finditer(b"\n", data)]


def _form(decoded: Decoded) -> str:
    return f"({decoded.encoding}{', with a byte-order mark' if decoded.bom else ''})"


def _hunks(blocks: list[Block]) -> Iterator[list[Block]]:
    hunk: list[Block] = []
    for at, block in enumerate(blocks):
        last = at == len(blocks) - 1
        if not block.same or (hunk and not last and len(block.old) <= 2 * CONTEXT):
            hunk.append(block)
            continue
        if hunk:
            yield [*hunk, Block(True, block.old[:CONTEXT], block.new[:CONTEXT])]
        hunk = [] if last else [Block(True, block.old[-CONTEXT:], block.new[-CONTEXT:])]
    if hunk:
        yield hunk


class _LineWriter:
    """Blocks count from the start of the part; lines are numbered and masked in the whole file."""

    def __init__(self, change: Change, part: Part, adds: bool) -> None:
        self._skipped = bisect_left(_line_ends(change.before), part.start) if part.start else 0
        self._old = _shown_before(change.before)
        # Where lines only go, all that is shown stands in the old text.
        shown = _shown_before if change.before is None else _shown_after
        self._new = shown(change.after) if adds else []
        self._old_ends, self._new_ends = _side(part.before).ends, _side(part.after).ends

    def hunk(self, blocks: list[Block]) -> Iterator[DiffLine]:
        first, last = blocks[0], blocks[-1]
        old, new = self._extent(first.old, last.old), self._extent(first.new, last.new)
        yield DiffLine("@", f"@@ -{old} +{new} @@")
        for block in blocks:
            yield from self._same(block) if block.same else self._changed(block)

    def _extent(self, first: range, last: range) -> str:
        size = last.stop - first.start
        return f"{self._skipped + first.start + bool(size)},{size}"

    def _same(self, block: Block) -> Iterator[DiffLine]:
        for old, new in zip(block.old, block.new, strict=True):
            a, b = self._skipped + old, self._skipped + new
            yield DiffLine(" ", self._new[b] if self._new else self._old[a], a + 1, b + 1)

    def _changed(self, block: Block) -> Iterator[DiffLine]:
        old_ends = self._old_ends[block.old.start : block.old.stop]
        new_ends = self._new_ends[block.new.start : block.new.stop]
        # A carriage return is drawn only where line ends differ: in a CRLF file it would be noise.
        marks = {"\r\n": "\r", "\r": "\r"} if len({*old_ends, *new_ends} - {""}) > 1 else {}
        for at, end in enumerate(old_ends, self._skipped + block.old.start):
            yield DiffLine("-", self._old[at] + marks.get(end, ""), old=at + 1)
            yield from _missing_newline(end)
        for at, end in enumerate(new_ends, self._skipped + block.new.start):
            yield DiffLine("+", self._new[at] + marks.get(end, ""), new=at + 1)
            yield from _missing_newline(end)


def _missing_newline(end: str) -> list[DiffLine]:
    return [] if end else [DiffLine("\\", " No newline at end of file")]
