"""Read an index as a list of entries: blocks, each with the files that it points to."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec import Struct, field

from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, Block, outline
from memclean.text.markdown.links import Link, find_names
from memclean.text.markdown.spans import Span

_WORD = lazy_regex(r"[^\W_]+")
_POINTING_WORDS = frozenset({"see", "also", "read", "details", "in", "more", "full", "related"})
_SEPARATOR = lazy_regex(r"[\s`*]*+(?:[,;/|·•+&、，]|and\b)?[\s`*]*+")
_LABEL_END = lazy_regex(r"(?:[:：→—–]|->| -)[\s`*]*+(?:[Ss]ee[ `*]++)?$")
_LONGEST_LABEL = 80


def pointers_of(document: Document) -> list[Link]:
    """A file's links that are not URLs, and the files that it names, in order."""
    return document.derived(_pointers)


def _pointers(document: Document) -> list[Link]:
    text = document.text
    links = [link for link in document.links if not link.is_url or link.in_memory_folder]
    hidden = [Span("header", 0, document.body_start), *document.code_spans]
    return sorted([*links, *find_names(text, hidden, document.links)], key=lambda link: link.start)


class Entry(Struct, eq=False, dict=True):
    """One block of an index, with the files that it points to."""

    document: Document
    block: Block
    pointers: list[Link] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return self.document.text[self.block.start : self.block.end]

    @property
    def line(self) -> int:
        return self.document.line_at(self.block.start)

    @cached_property
    def opening(self) -> str:
        """What stands between the bullet and the first pointer."""
        text = self.document.text
        bullet = BULLET.match(text, self.block.start)
        end = self.pointers[0].start if self.pointers else self.block.end
        return text[bullet.end() if bullet else self.block.start : end]

    @cached_property
    def is_plain(self) -> bool:
        """Whether it opens with its pointer, as in "- [Title](a.md) — hook"."""
        if not self.pointers or self.block.kind not in ("item", "row", "text", "definition"):
            return False
        return self.block.kind == "row" or not _WORD.search(self.opening.removeprefix("[x]"))

    @cached_property
    def listed(self) -> list[Link]:
        """The pointers that it exists for, as opposed to those it mentions in passing."""
        if not self.is_plain and not self._is_introduced():
            return []
        listed = self.pointers[:1]
        for pointer in self.pointers[1:]:
            if not is_separator(self.document.text[listed[-1].end : pointer.start]):
                break
            listed.append(pointer)
        return listed

    @property
    def only_points(self) -> bool:
        """Whether it says nothing before its first pointer but "See" or the like."""
        return self.is_plain or _POINTING_WORDS.issuperset(_WORD.findall(self.opening.lower()))

    def _is_introduced(self) -> bool:
        """Whether "See" or a label leads to its pointer, as in "- Testing: a.md"."""
        if not self.pointers or len(self.opening) > _LONGEST_LABEL:
            return False
        return self.only_points or bool(_LABEL_END.search(self.opening))


def is_separator(text: str) -> bool:
    """Whether the text between two pointers makes a list of them."""
    return bool(_SEPARATOR.fullmatch(text))


def runs_of(pointers: Iterable[Link], text: str, joins: Callable[[str], bool]) -> list[list[Link]]:
    """Group neighbouring pointers wherever `joins` accepts the text between them."""
    runs: list[list[Link]] = []
    for pointer in pointers:
        if runs and joins(text[runs[-1][-1].end : pointer.start]):
            runs[-1].append(pointer)
        else:
            runs.append([pointer])
    return runs


def entries_of(document: Document) -> list[Entry]:
    """An entry for each block of the file, with or without pointers."""
    return document.derived(_entries)


def listings_of(document: Document) -> dict[Link, Entry]:
    """The pointers that entries exist for."""
    return document.derived(_listings)


def _listings(document: Document) -> dict[Link, Entry]:
    return {link: entry for entry in entries_of(document) for link in entry.listed}


def entry_at(document: Document, offset: int) -> Entry:
    """The entry that holds an offset."""
    entries = entries_of(document)
    return entries[bisect_right(entries, offset, key=lambda entry: entry.block.start) - 1]


def _entries(document: Document) -> list[Entry]:
    blocks = outline(document.text, document.body_start, document.code_spans, document.headings)
    entries = [Entry(document, block) for block in blocks]
    starts = [block.start for block in blocks]
    for pointer in pointers_of(document):
        entries[bisect_right(starts, pointer.start) - 1].pointers.append(pointer)
    return entries
