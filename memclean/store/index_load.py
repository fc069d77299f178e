"""How much of the index the agent loads, counted as Claude Code counts it."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from memclean.model.settings import Settings
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of
from memclean.store.links.graph import graph_of
from memclean.store.store import Store
from memclean.text.markdown.blocks import BULLET
from memclean.text.markdown.links import Link
from memclean.text.wording import clipped

NEAR_LIMIT = 0.9
COMFORTABLE = 0.8
"""The share of both limits that folding gets under."""
LONG_LINE = 150


class Size(NamedTuple):
    lines: int
    units: int

    def fits(self, limit: "Size") -> bool:
        return self.lines <= limit.lines and self.units <= limit.units


class CutEntry(NamedTuple):
    line: int
    label: str
    path: str | None
    """The note that it leads to, if it leads to one."""


class Load(Struct, frozen=True):
    """The index's size against its limits, and the entries that never load."""

    lines: int
    size: int
    """In UTF-16 code units."""
    line_limit: int
    size_limit: int
    first_cut_line: int | None
    """Its number in the file."""
    cut: tuple[CutEntry, ...]

    @property
    def share(self) -> float:
        """How much of the tighter limit is used."""
        return max(self.lines / self.line_limit, self.size / self.size_limit)

    @property
    def usage(self) -> str:
        return usage(Size(self.lines, self.size), Size(self.line_limit, self.size_limit))


def usage(size: Size, limit: Size) -> str:
    return (
        f"{size.lines:,} of {limit.lines:,} lines and {size.units:,} of {limit.units:,} characters"
    )


def load_of(store: Store) -> Load | None:
    """How much of the index loads. None without an index, or if it has no limit."""
    return store.derived(_load)


def loaded_lines(store: Store) -> list[str]:
    """The lines of the index that reach the agent."""
    if not (index := store.index):
        return []
    cut = first_cut_line(index, limit_of(store.settings))
    numbers, _ = index.derived(_counted_lines)
    return [index.lines[number - 1] for number in numbers if cut is None or number < cut]


def limit_of(settings: Settings) -> Size:
    return Size(settings.index_lines, settings.index_size)


def comfortable_size(settings: Settings) -> Size:
    """The most that is still under the comfortable share."""
    return Size(*(max(round(limit * COMFORTABLE) - 1, 1) for limit in limit_of(settings)))


def units(text: str) -> int:
    """A text's length in UTF-16 code units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def size_of(index: Document) -> Size:
    numbers, totals = index.derived(_counted_lines)
    return Size(len(numbers), totals[-1] if totals else 0)


def size_if(index: Document, text: str) -> Size:
    """The size that the index would have with this text, in its own line ends."""
    data = index.decoded.utf8_with_line_ends(text)
    return size_of(Document(index.path, StoreFile(data)))


def first_cut_line(index: Document, limit: Size) -> int | None:
    numbers, totals = index.derived(_counted_lines)
    loaded = min(limit.lines, bisect_right(totals, limit.units))
    return numbers[loaded] if loaded < len(numbers) else None


def _load(store: Store) -> Load | None:
    if not (index := store.index) or not store.evidence.layout.cuts_index:
        return None
    limit = limit_of(store.settings)
    line = first_cut_line(index, limit)
    cut = tuple(_cut_entries(store, index, line)) if line else ()
    return Load(*size_of(index), *limit, line, cut)


def _counted_lines(index: Document) -> tuple[list[int], list[int]]:
    """The number of each line that counts, and the size of the index up to that line's end."""
    stored = index.decoded.raw_lines()
    skipped = set(range(1, index.text.count("\n", 0, index.body_start) + 1))
    if "<!--" in index.text:
        for entry in entries_of(index):
            if entry.block.kind == "comment":
                skipped.update(range(entry.line, index.line_at(entry.block.end) + 1))
    numbers = [number for number in range(1, len(stored) + 1) if number not in skipped]
    filled = [at for at, number in enumerate(numbers) if stored[number - 1][0].strip()]
    numbers = numbers[filled[0] : filled[-1] + 1] if filled else []
    lines = [stored[number - 1] for number in numbers]
    ends = accumulate(units(line) + len(end) for line, end in lines)
    return numbers, [total - len(end) for total, (_, end) in zip(ends, lines, strict=True)]


def _cut_entries(store: Store, index: Document, first_line: int) -> list[CutEntry]:
    start = index.line_starts[first_line - 1]
    paths = {edge.link: edge.path for edge in graph_of(store).outbound(index)}
    cut = [e for e in entries_of(index) if e.block.end > start and e.block.kind != "comment"]
    said = [entry for entry in cut if entry.block.kind not in ("heading", "head")]
    return [_cut_entry(entry, start, paths) for entry in said or cut]


def _cut_entry(entry: Entry, cut_start: int, paths: Mapping[Link, str | None]) -> CutEntry:
    index, start = entry.document, max(entry.block.start, cut_start)
    if entry.listed and (link := entry.listed[0]).start >= start:
        return CutEntry(entry.line, clipped(link.label, 100), paths[link])
    bullet = BULLET.match(index.text, start)
    label = clipped(index.text[bullet.end() if bullet else start : entry.block.end][:400], 100)
    return CutEntry(index.line_at(start), label, None)
