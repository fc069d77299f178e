"""Choose the section of an index that a note belongs in."""

from collections import Counter
from functools import cached_property

from msgspec import Struct, field

from memclean.language.terms import keywords
from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of
from memclean.store.links.graph import graph_of
from memclean.store.store import Role, Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.markdown.blocks import Block, heading_title

OTHER = "Other"
_LEAST_FIT = 0.75


class IndexSection(Struct, eq=False, dict=True):
    """A heading of an index, with its entries and their notes."""

    heading: Block | None
    title: str
    entries: list[Entry] = field(default_factory=list)
    """Everything directly under the heading."""
    notes: list[Document] = field(default_factory=list)
    listing: list[Entry] = field(default_factory=list)
    """The entries that list files. A bare name counts only if the file is in the store."""

    @property
    def is_list(self) -> bool:
        """Whether it lists notes, rather than telling a story that cites one."""
        items = [e for e in self.entries if e.listed or e.block.kind in ("item", "row")]
        plain = sum(entry.is_plain for entry in self.listing)
        return bool(plain or len(self.listing) > 1) and 2 * len(self.listing) >= len(items)

    def fit(self, note: Document, words: set[str]) -> float:
        """How well a note fits here, by its type, folder and subject."""
        count = len(self.notes) + 1
        named = self.types_named
        return (
            (1.5 if note.type in named else -1 if named else 0)
            + self._kinds[note.type, note.folder] / count
            + (self._folders[note.folder] / count if note.folder else 0)
            + 0.75 * len(words & self._title_words)
            + min(sum(self._words[word] for word in words) / count, 2) / 2
        )

    @cached_property
    def types_named(self) -> set[str]:
        return {kind for kind in NOTE_TYPES if kind in self.title.lower()}

    @cached_property
    def _title_words(self) -> set[str]:
        return set(keywords(self.title))

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(word for note in self.notes for word in _subject(note))

    @cached_property
    def _kinds(self) -> Counter[tuple[str, str]]:
        return Counter((note.type, note.folder) for note in self.notes)

    @cached_property
    def _folders(self) -> Counter[str]:
        return Counter(note.folder for note in self.notes)


def index_sections(store: Store, index: Document) -> list[IndexSection]:
    graph = graph_of(store)
    sections = [IndexSection(None, "")]
    for entry in entries_of(index):
        if entry.block.kind == "heading":
            sections.append(IndexSection(entry.block, heading_title(index.text, entry.block)))
            continue
        sections[-1].entries.append(entry)
        paths = [graph.resolve(index, link) for link in entry.listed]
        if paths and (paths[0] or entry.listed[0].kind != "name"):
            sections[-1].listing.append(entry)
        targets = [store.documents[path] for path in paths if path]
        sections[-1].notes += [target for target in targets if store.role(target) is Role.NOTE]
    return sections


def fitting_section(lists: list[IndexSection], note: Document) -> IndexSection | str:
    """The section of `lists` that a note belongs in, or the title for a new one."""
    if len(lists) == 1 and (not lists[0].types_named or _is_top(lists[0])):
        return lists[0]
    words = _subject(note)
    best = max(lists, key=lambda section: section.fit(note, words), default=None)
    if best and best.fit(note, words) >= _LEAST_FIT:
        return best
    by_type = 2 * sum(bool(section.types_named) for section in lists) > len(lists)
    title = note.type.capitalize() if by_type and note.type in NOTE_TYPES else OTHER
    return next((section for section in lists if section.title == title), title)


def _is_top(section: IndexSection) -> bool:
    return section.heading is None or section.heading.level == 1


def _subject(note: Document) -> set[str]:
    return set(keywords(f"{note.stem} {note.title} {note.field('description')}"))
