"""What a change removes and adds: by lines and words to show it, and as a digest to name it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from memclean.model.group import Change
from memclean.model.snapshot import short_digest
from memclean.text.align import Run, align
from memclean.text.encoding import Decoded, decode
from memclean.text.lazy_regex import lazy_regex
from memclean.text.quotable import UNREAD, quotable
from memclean.text.secrets import MASK, masked
from memclean.text.shown import without_echoes
from memclean.text.visible import visible

CONTEXT = 3
Spans = list[tuple[int, int]]

# Scripts without spaces are compared character by character.
_WORD = lazy_regex(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+|\S")


class DiffLine(NamedTuple):
    """One line of a diff, with its numbers before and after."""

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
    """The lines of a change's diff, with secrets masked. Show each through `visible`."""
    old, new = _side(change.before), _side(change.after)
    if old.decoded.is_binary or new.decoded.is_binary:
        sizes = (("-", change.before), ("+", change.after))
        shown = [DiffLine(sign, f"(binary, {len(data):,} bytes)") for sign, data in sizes if data]
        return [DiffLine("@", "@@ binary @@"), *shown]
    lines: list[DiffLine] = []
    blocks = align(old.stored, new.stored)
    writer = _LineWriter(old, new)
    for hunk in _hunks(blocks):
        lines += writer.hunk(hunk)
    if None not in (change.before, change.after) and _form(old.decoded) != _form(new.decoded):
        forms = [DiffLine("-", _form(old.decoded)), DiffLine("+", _form(new.decoded))]
        lines += [DiffLine("@", "@@ encoding @@"), *forms]
    return lines


def unified(change: Change) -> str:
    """The change as every report prints it: a unified diff, literal and without secrets."""
    old = "/dev/null" if change.before is None else f"a/{change.path}"
    new = "/dev/null" if change.after is None else f"b/{change.path}"
    body = [line.text if line.sign == "@" else line.sign + line.text for line in diff_lines(change)]
    lines = [masked(f"--- {old}"), masked(f"+++ {new}"), *body]
    return without_echoes("".join(visible(line) + "\n" for line in lines))


def changed_lines(change: Change) -> tuple[list[str], list[str]]:
    """The lines removed and added, as stored. For digests only: nothing is masked."""
    old, new = _ended(_side(change.before)), _ended(_side(change.after))
    blocks = [block for block in align(old, new) if not block.same]
    return (
        [old[at] for block in blocks for at in block.old],
        [new[at] for block in blocks for at in block.new],
    )


def _ended(side: _Side) -> list[str]:
    """The stored lines, with a line end on the last, so that moving it is no change."""
    if not side.ends or side.ends[-1]:
        return side.stored
    return [*side.stored[:-1], side.stored[-1] + (side.ends[0] or "\n")]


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


def _form(decoded: Decoded) -> str:
    if decoded.is_uncertain:
        return "(not UTF-8)"
    return f"({decoded.encoding}{', with a byte-order mark' if decoded.bom else ''})"


def _hunks(blocks: list[Run]) -> Iterator[list[Run]]:
    hunk: list[Run] = []
    for at, block in enumerate(blocks):
        last = at == len(blocks) - 1
        if not block.same or (hunk and not last and len(block.old) <= 2 * CONTEXT):
            hunk.append(block)
            continue
        if hunk:
            yield [*hunk, Run(True, block.old[:CONTEXT], block.new[:CONTEXT])]
        hunk = [] if last else [Run(True, block.old[-CONTEXT:], block.new[-CONTEXT:])]
    if hunk:
        yield hunk


class _LineWriter:
    """Numbers and masks the lines of a hunk."""

    def __init__(self, old: _Side, new: _Side) -> None:
        self._old, self._new = (quotable(side.decoded).split("\n") for side in (old, new))
        self._old_ends, self._new_ends = old.ends, new.ends

    def hunk(self, blocks: list[Run]) -> Iterator[DiffLine]:
        first, last = blocks[0], blocks[-1]
        old, new = self._extent(first.old, last.old), self._extent(first.new, last.new)
        yield DiffLine("@", f"@@ -{old} +{new} @@")
        for block in blocks:
            yield from self._same(block) if block.same else self._changed(block)

    def _extent(self, first: range, last: range) -> str:
        size = last.stop - first.start
        return f"{first.start + bool(size)},{size}"

    def _same(self, block: Run) -> Iterator[DiffLine]:
        for old, new in zip(block.old, block.new, strict=True):
            yield DiffLine(" ", self._context(old, new), old + 1, new + 1)

    def _context(self, old: int, new: int) -> str:
        """An unchanged line from the side that masks more: an edit may add or drop a label."""
        sides = self._old[old], self._new[new]
        return max(sides, key=lambda line: line.count(MASK) + line.count(UNREAD))

    def _changed(self, block: Run) -> Iterator[DiffLine]:
        old_ends = self._old_ends[block.old.start : block.old.stop]
        new_ends = self._new_ends[block.new.start : block.new.stop]
        # A carriage return is drawn only where line ends differ: in a CRLF file it would be noise.
        marks = {"\r\n": "\r", "\r": "\r"} if len({*old_ends, *new_ends} - {""}) > 1 else {}
        for at, end in enumerate(old_ends, block.old.start):
            yield DiffLine("-", self._old[at] + marks.get(end, ""), old=at + 1)
            yield from _missing_newline(end)
        for at, end in enumerate(new_ends, block.new.start):
            yield DiffLine("+", self._new[at] + marks.get(end, ""), new=at + 1)
            yield from _missing_newline(end)


def _missing_newline(end: str) -> list[DiffLine]:
    return [] if end else [DiffLine("\\", " No newline at end of file")]


def group_id(
    changes: Iterable[Change], stamps: Sequence[str] = (), appended: Mapping[str, str] | None = None
) -> str:
    """A digest of the paths and of the lines removed and added, clock stamps aside.

    It outlives edits elsewhere in the same files, and confirms only what was shown.
    """

    def unstamped(text: str) -> str:
        for stamp in sorted(stamps, key=len, reverse=True):
            text = text.replace(stamp, "\1")
        return text

    parts = []
    for change in sorted(changes, key=lambda change: change.path):
        if appended and change.path in appended:
            parts += [change.path, unstamped(appended[change.path])]
            continue
        removed, added = changed_lines(change)
        existence = f"{change.before is None} {change.after is None}"
        parts += [unstamped(change.path), existence, "".join(removed), unstamped("".join(added))]
    return short_digest(*parts)


def differing_words(old: str, new: str, least_shared: float) -> tuple[Spans, Spans]:
    """The spans of the words that differ in two lines.

    No spans for lines that share less than that, where marking would only add noise.
    """
    left, right = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    blocks = align([word[0] for word in left], [word[0] for word in right])
    shared = sum(len(block.old) for block in blocks if block.same)
    if shared < least_shared * max(len(left), len(right)):
        return [], []
    changed = [block for block in blocks if not block.same]
    return (
        [(left[b.old[0]].start(), left[b.old[-1]].end()) for b in changed if b.old],
        [(right[b.new[0]].start(), right[b.new[-1]].end()) for b in changed if b.new],
    )


def unchanged_stretches(line: str, twin: str, margin: int) -> Spans:
    """The spans of a line that its twin has too, but for the words near a change or the start."""
    own = list(_WORD.finditer(line))
    blocks = align([word[0] for word in own], _WORD.findall(twin))
    spans = []
    for block in (block for block in blocks if block.same):
        first, last = own[block.old[0]].start(), own[block.old[-1]].end()
        start = line.find(" ", first + margin, last)
        end = last if block is blocks[-1] else line.rfind(" ", first, max(last - margin, 0))
        # A script without spaces can be cut anywhere.
        if " " not in line[first:last]:
            start, end = first + margin, last if block is blocks[-1] else last - margin
        if start >= 0 and end - start > margin:
            spans.append((start, end))
    return spans
