"""The links that land nowhere, sorted into index entries and mentions in passing."""

from collections import Counter
from collections.abc import Iterator

from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of, entry_at, listings_of
from memclean.store.links.graph import Edge, graph_of
from memclean.store.links.guesses import spelt_otherwise
from memclean.store.links.resolver import joined, resolver_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.file_names import is_project_name
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import Block
from memclean.text.markdown.links import Link
from memclean.text.quotable import UNREAD

# Leaves out [[:space:]], [[ -f x ]], [[1, 2]] and other code that was written without backticks,
# and [[team:deploy]], which names a page somewhere else.
_PAGE_NAME = lazy_regex(r"(?!\d+$|[\w-]++:\S)[^\W_][^,;=$<>{}\"*\\]+")
_PLACEHOLDER = lazy_regex(r"[<>{}*$]|\.\.\.|…")


def missing_entries(store: Store) -> Iterator[Edge]:
    """The entries of the index and of second-level indexes that lead nowhere."""
    for index in store.having(*INDEX_ROLES):
        missing = [edge for edge in graph_of(store).outbound(index) if _is_lost(store, edge)]
        siblings = _Siblings(store, index) if any(e.link.kind == "name" for e in missing) else None
        for edge in missing:
            if edge.link.kind == "name" and not resolver_of(store).is_by_address(edge.link):
                if siblings and _is_in_store(store, edge) and siblings.name_notes(edge.link):
                    yield edge
            elif not _is_soft(store, edge):
                yield edge


def missing_mentions(store: Store) -> Iterator[Edge]:
    """The links in notes, and wikilinks in an index's prose, that lead nowhere."""
    graph = graph_of(store)
    for index in store.having(*INDEX_ROLES):
        lost = (edge for edge in graph.outbound(index) if _is_lost(store, edge))
        yield from (edge for edge in lost if _is_soft(store, edge))
    for note in store.memories:
        for edge in graph.outbound(note) if note.links else ():
            if (
                _is_lost(store, edge)
                and edge.link.kind != "name"
                and not may_be_projects(store, edge)
            ):
                yield edge


def missing_names(store: Store) -> Iterator[Edge]:
    """The files that an index names without a link, as if they were notes, and the store lacks."""
    for index in store.having(*INDEX_ROLES):
        for edge in graph_of(store).outbound(index):
            if edge.link.kind == "name" and _is_lost(store, edge) and _is_in_store(store, edge):
                yield edge


def may_be_projects(store: Store, edge: Edge) -> bool:
    """Whether a link may be written from the project's root, as docs/setup.md is."""
    path = joined("", edge.link.target)
    return (
        edge.link.kind != "wiki"
        and is_project_name(path)
        and not _has_folder(store, joined(edge.source.folder, path))
        and ("/" in path or not spelt_otherwise(store, edge.source, path))
    )


def _is_lost(store: Store, edge: Edge) -> bool:
    if not edge.is_missing or _PLACEHOLDER.search(edge.link.target) or UNREAD in edge.link.target:
        return False
    link, text = edge.link, edge.source.text
    if link.kind != "wiki":
        project = store.evidence.project
        return not (project and joined("", link.target) in project.linked_files)
    before = text[link.start - 1 : link.start]
    is_subscript = before.isascii() and before.isalnum()
    return not is_subscript and bool(_PAGE_NAME.fullmatch(text, link.target_start, link.target_end))


def _is_soft(store: Store, edge: Edge) -> bool:
    """Whether it is a wikilink in running text, which may name a skill or a future note."""
    if edge.link.kind != "wiki":
        return False
    entry = listings_of(edge.source).get(edge.link)
    return not (entry and (entry.is_plain or edge.source in store.derived(_listing_by_wikilink)))


def _listing_by_wikilink(store: Store) -> set[Document]:
    """The indexes in which a wikilink is a way to list a note."""
    graph = graph_of(store)
    return {
        index
        for index in store.having(*INDEX_ROLES)
        if graph.landings(index, (link for link in listings_of(index) if link.kind == "wiki"))
    }


def _is_in_store(store: Store, edge: Edge) -> bool:
    target = joined("", edge.link.target)
    if "/" in target:
        return _has_folder(store, joined(edge.source.folder, target))
    return not is_project_name(target)


def _has_folder(store: Store, path: str) -> bool:
    return path.rpartition("/")[0] in store.derived(_folders)


def _folders(store: Store) -> set[str]:
    return {*store.snapshot.folders, *(d.folder for d in store.documents.values())} - {""}


class _Siblings:
    """Whether the items around a bare name show that it, too, names a note."""

    def __init__(self, store: Store, index: Document) -> None:
        self._index = index
        self._items: Counter[Block | None] = Counter()
        self._naming: Counter[Block | None] = Counter()
        self._found: Counter[Block | None] = Counter()
        self._found_by_name: Counter[Block | None] = Counter()
        self._openings: Counter[str] = Counter()
        edges = {edge.link: edge for edge in graph_of(store).outbound(index)}
        for entry in filter(_is_item, entries_of(index)):
            parent = entry.block.parent
            self._items[parent] += 1
            for link in entry.pointers[:1]:
                edge = edges[link]
                is_found, is_name = bool(edge.path), link.kind == "name"
                is_candidate = is_found or (edge.is_missing and _is_in_store(store, edge))
                self._naming[parent] += is_candidate
                self._found[parent] += is_found
                self._found_by_name[parent] += is_found and is_name
                if is_name and is_candidate and entry.opening.strip("`* "):
                    self._openings[entry.opening] += 1 if is_found else -1

    def name_notes(self, link: Link) -> bool:
        entry = entry_at(self._index, link.start)
        parent = entry.block.parent
        leads = link == entry.pointers[0] or link in listings_of(self._index)
        if not leads or not _is_item(entry):
            return False
        if self._found_by_name[parent] and 2 * self._naming[parent] > self._items[parent]:
            return True
        if self._found[parent] and entry.is_plain:
            return 2 * self._naming[parent] > self._items[parent]
        # Alone in its section, but worded like the others: "- See `a.md` for the analysis".
        return self._naming[parent] == 1 and self._is_worded_alike(entry)

    def _is_worded_alike(self, entry: Entry) -> bool:
        if entry.opening.strip("`* "):
            return self._openings[entry.opening] >= 0
        return self._items[entry.block.parent] == 1 and self._found_by_name.total() > 0


def _is_item(entry: Entry) -> bool:
    return entry.block.kind in ("item", "row") or (
        entry.block.kind == "text" and bool(entry.listed)
    )
