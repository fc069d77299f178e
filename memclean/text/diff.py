"""The difference between a file's bytes before and after, as a person may see it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from memclean.model.group import Change
from memclean.text.align import Block, align
from memclean.text.encoding import Decoded, decode
from memclean.text.secrets import masked
from memclean.text.visible import visible

CONTEXT = 3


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
    old, new = _side(change.before), _side(change.after)
    if old.decoded.is_binary or new.decoded.is_binary:
        sizes = (("-", change.before), ("+", change.after))
        shown = [DiffLine(sign, f"(binary, {len(data):,} bytes)") for sign, data in sizes if data]
        return [DiffLine("@", "@@ binary @@"), *shown]
    lines: list[DiffLine] = []
    for hunk in _hunks(align(old.stored, new.stored)):
        lines.append(DiffLine("@", f"@@ -{_extent(hunk, 1)} +{_extent(hunk, 2)} @@"))
        for block in hunk:
            lines += _block_lines(block, change)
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
    old, new = _side(change.before).stored, _side(change.after).stored
    blocks = [block for block in align(old, new) if not block.same]
    return (
        [old[at] for block in blocks for at in block.old],
        [new[at] for block in blocks for at in block.new],
    )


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


@lru_cache(maxsize=8)
def _shown(data: bytes | None) -> list[str]:
    return masked(_side(data).decoded.text).split("\n")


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


def _extent(hunk: list[Block], side: int) -> str:
    first, last = ((block.old, block.new)[side - 1] for block in (hunk[0], hunk[-1]))
    size = last.stop - first.start
    return f"{first.start + bool(size)},{size}"


def _block_lines(block: Block, change: Change) -> Iterator[DiffLine]:
    old, new = _shown(change.before), _shown(change.after)
    if block.same:
        for a, b in zip(block.old, block.new, strict=True):
            yield DiffLine(" ", new[b], a + 1, b + 1)
        return
    old_ends, new_ends = _side(change.before).ends, _side(change.after).ends
    ends = {old_ends[at] for at in block.old} | {new_ends[at] for at in block.new}
    # A carriage return is drawn only where line ends differ: in a CRLF file it would be noise.
    marks = {"\r\n": "\r", "\r": "\r"} if len(ends - {""}) > 1 else {}
    for at in block.old:
        yield DiffLine("-", old[at] + marks.get(old_ends[at], ""), old=at + 1)
        yield from _missing_newline(old_ends[at])
    for at in block.new:
        yield DiffLine("+", new[at] + marks.get(new_ends[at], ""), new=at + 1)
        yield from _missing_newline(new_ends[at])


def _missing_newline(end: str) -> list[DiffLine]:
    return [] if end else [DiffLine("\\", " No newline at end of file")]
