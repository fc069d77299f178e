"""Cut an index into the units that stay or move as one."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile

from msgspec import Struct

from memclean.edits.index.entry_style import label_of
from memclean.edits.index.placement import IndexSection, index_sections
from memclean.language.terms import keywords
from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of, entry_at
from memclean.store.index_load import Size, units
from memclean.store.links.graph import graph_of
from memclean.store.store import Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.markdown.blocks import CAPTION_LEVEL, Block, heading_title

_PASTED_PROSE = 2_000
_LONGEST_STORY = 30


class Unit(Struct, eq=False, dict=True):
    entries: list[Entry]
    targets: list[Document]
    """The files that it lists."""
    is_prose: bool = False
    """A long stretch of text that belongs in a file of its own."""
    story: Block | None = None
    """Its heading, if it is a whole section that says things itself rather than listing notes."""

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @cached_property
    def label(self) -> str:
        text = self.first.document.text
        return heading_title(text, self.story) if self.story else label_of(self.first)

    @cached_property
    def section(self) -> Block | None:
        """Its outermost heading below the index's title."""
        block, title = self.first.block, title_blocks(self.first.document)
        above = [b for b in (block, *block.ancestors()) if b.kind == "heading" and b not in title]
        return above[-1] if above else None

    @cached_property
    def headings(self) -> list[str]:
        """The titles that it stands under, the nearest first, without the index's own."""
        index, block = self.first.document, self.first.block
        above = (b for b in (block, *block.ancestors()) if b.kind == "heading")
        return [heading_title(index.text, b) for b in above if b not in title_blocks(index)]

    @cached_property
    def key(self) -> str:
        """Tells it again after other lines of the index have changed."""
        return "\n".join([*self.headings, self.first.text])

    @cached_property
    def kind(self) -> str:
        """A title for units like it, where the index has no heading for them."""
        if not self.first.listed:
            return "Text from the index" if self.is_prose else "Facts from the index"
        kind = self.targets[0].type if self.targets else ""
        return f"{kind.capitalize()} notes" if kind in NOTE_TYPES else "Other notes"

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return keywords(self.label)

    @cached_property
    def size(self) -> Size:
        texts = [entry.text for entry in self.entries]
        return Size(sum(t.count("\n") + 1 for t in texts), sum(units(t) + 1 for t in texts))

    @cached_property
    def blocks(self) -> set[Block]:
        """Its own, and those that it cannot be read without: headings, table heads, definitions."""
        index = self.first.document
        own = {entry.block for entry in self.entries}
        links = [link for e in self.entries for link in e.pointers if link.kind == "reference"]
        definitions = {entry_at(index, link.target_start).block for link in links}
        return own | definitions | {above for block in own for above in block.ancestors()}


def units_of(store: Store, index: Document) -> list[Unit]:
    """Cut an index into the units that a fold keeps or moves whole.

    In order. Headings, and whatever else units only depend on, are in no unit of their own.
    """
    chapters: list[list[IndexSection]] = []
    for section in index_sections(store, index):
        if section.heading and section.heading.level == CAPTION_LEVEL:
            chapters[-1].append(section)
        else:
            chapters.append([section])
    return [unit for chapter in chapters for unit in _chapter_units(store, index, chapter)]


def title_blocks(index: Document) -> set[Block]:
    """The top-level headings that the index opens with."""
    return index.derived(_title_blocks)


def _title_blocks(index: Document) -> set[Block]:
    blocks = (entry.block for entry in entries_of(index) if entry.block.kind != "comment")
    return set(takewhile(lambda block: block.kind == "heading" and block.level == 1, blocks))


def _chapter_units(store: Store, index: Document, sections: list[IndexSection]) -> Iterator[Unit]:
    """The units of one heading's own section, and of the captions under it."""
    heading = sections[0].heading
    entries = [entry for section in sections for entry in section.entries if not _is_frame(entry)]
    is_titled = heading is not None and heading not in title_blocks(index)
    if heading and is_titled and not heading.has_children:
        yield Unit([entry_at(index, heading.start)], [])
    elif is_titled and 0 < len(entries) <= _LONGEST_STORY and not any(s.is_list for s in sections):
        yield Unit(entries, _targets(store, entries), _is_pasted_prose(entries), story=heading)
    else:
        yield from _list_units(store, entries)


def _list_units(store: Store, entries: list[Entry]) -> Iterator[Unit]:
    for _, run in groupby(_with_children(entries), key=lambda family: bool(family[0].listed)):
        families = list(run)
        whole = [entry for family in families for entry in family]
        if _is_pasted_prose(whole):
            yield Unit(whole, [], is_prose=True)
        else:
            yield from (Unit(family, _targets(store, family)) for family in families)


def _is_frame(entry: Entry) -> bool:
    """Comments cost nothing and stay; a table's head and a definition follow their users."""
    block = entry.block
    if block.kind == "definition":
        return not entry.pointers
    return block.kind == "comment" or (block.kind == "head" and block.has_children)


def _with_children(entries: list[Entry]) -> Iterator[list[Entry]]:
    """An item keeps its details. One that only heads a nested list of entries is a frame."""
    frames = {above for entry in entries if entry.listed for above in entry.block.ancestors()}
    frames -= {entry.block for entry in entries if entry.listed}
    family: list[Entry] = []
    for entry in entries:
        if family and family[0].block in entry.block.ancestors():
            family.append(entry)
        elif entry.block not in frames:
            yield from [family] if family else []
            family = [entry]
    yield from [family] if family else []


def _is_pasted_prose(entries: list[Entry]) -> bool:
    if any(entry.listed for entry in entries):
        return False
    running = sum(len(entry.text) for entry in entries if entry.block.kind in ("text", "fence"))
    return running >= max(_PASTED_PROSE, sum(len(entry.text) for entry in entries) / 2)


def _targets(store: Store, entries: list[Entry]) -> list[Document]:
    """What it lists; failing that, what it mentions."""
    links = [link for entry in entries for link in entry.listed]
    links = links or [link for entry in entries for link in entry.pointers]
    return [store.documents[path] for path in graph_of(store).landings(entries[0].document, links)]
