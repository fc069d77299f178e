"""Carry another store's index over, losing none of its lines."""

from collections.abc import Iterator, Mapping, Sequence

from memclean.edits.index.new_entries import add_entries, open_index
from memclean.edits.index.second_level import excerpt
from memclean.edits.links import retargeted, unlinked
from memclean.model.snapshot import StoreFile
from memclean.rules.index.fixes.add_to_index import not_listed_by_each_other
from memclean.rules.index.fixes.fold_index import fold
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry, entries_of, listings_of
from memclean.store.index_load import limit_of, size_of
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.markdown.blocks import HASHES
from memclean.text.splice import Splice, spliced

_HEADING = "## From an earlier store\n\n"


def lacking_entries(store: Store, source: Store) -> list[Entry]:
    """The blocks of the source's index that say something which the live store does not."""
    if source.index is None:
        return []
    documents = store.having(*INDEX_ROLES, *MEMORY_ROLES)
    known = {line.strip() for document in documents for line in document.source.split("\n")}
    return [
        entry
        for entry in _contents(source.index)
        if not known.issuperset(line.strip() for line in _written(entry).split("\n"))
    ]


def carry_index(draft: Draft, source: Store, copies: Mapping[str, str]) -> None:
    """Carry another store's index over. `copies` has the new path of each copied note."""
    places = {**already_here(draft.store, source), **copies}
    moved = {old for old, new in places.items() if old != new}
    if source.index and not draft.store.index and not moved:
        whole = graph_of(source).outbound(source.index)
        if all(edge.path in places for edge in whole if edge.path or edge.is_missing):
            draft.copy(source.index.file, source.index.path)
            return
    lacking = set(lacking_entries(draft.store, source))
    lines: dict[str, str] = {}
    rest = []
    for entry in _contents(source.index) if source.index else ():
        targets = _targets(source, entry)
        path = targets[0] if _stands_alone(entry) and targets else ""
        if path in copies and path not in moved and path not in lines:
            lines[path] = _written(entry)
        elif entry in lacking or copies.keys() & targets:
            rest.append(entry)
    # A second-level index that is copied as it is cannot list a note under a new name.
    wanted = {*not_listed_by_each_other(source, list(copies)), *moved}
    wanted -= {path for entry in rest for path in _targets(source, entry)}
    if paths := [new for old, new in copies.items() if old in wanted or old in lines]:
        add_entries(draft, paths, lines)
    if rest:
        _append(draft, _relinked(source, rest, places))


def _contents(index: Document) -> list[Entry]:
    return [entry for entry in entries_of(index) if entry.block.kind not in ("heading", "head")]


def _written(entry: Entry) -> str:
    return entry.document.source[entry.block.start : entry.block.end]


def _targets(source: Store, entry: Entry) -> list[str]:
    return graph_of(source).landings(entry.document, entry.pointers)


def _stands_alone(entry: Entry) -> bool:
    """A list item for one note, which means the same in any section."""
    block = entry.block
    is_single = len(entry.pointers) == len(entry.listed) == 1
    is_flat = block.kind == "item" and not block.has_children and block.parent is block.heading
    return is_single and is_flat and entry.pointers[0].kind != "reference"


def already_here(store: Store, source: Store) -> dict[str, str]:
    """Where the live store has each of the source's files: by its text, or else by its name."""
    by_text = {d.source: path for path, d in store.documents.items()}
    elsewhere = {p: by_text[d.source] for p, d in source.documents.items() if d.source in by_text}
    named = {path: path for path in source.documents if path in store.documents}
    same = {p: p for p in named if store.documents[p].source == source.documents[p].source}
    return named | elsewhere | same


def _relinked(source: Store, entries: Sequence[Entry], places: Mapping[str, str]) -> str:
    """The entries' text, with their headings. A link follows its note, or leaves its words."""
    index = entries[0].document
    blocks = {block for entry in entries for block in (entry.block, *entry.block.ancestors())}
    if (title := entries_of(index)[0].block).kind == "heading" and title.level == 1:
        blocks.discard(title)
    text = excerpt(index, blocks)
    text = text if HASHES.match(text) else _HEADING + text
    part = Document(index.path, StoreFile(text.encode(errors="replace")))
    return spliced(part.source, set(_link_edits(source, part, places)))


def _link_edits(source: Store, part: Document, places: Mapping[str, str]) -> Iterator[Splice]:
    for _, link, path, is_missing in graph_of(source).outbound(part):
        if path and path in places:
            yield from retargeted(part, link, places[path]) if places[path] != path else ()
        elif "/" in link.target:
            # It may name a file of the project, and then the path is the fact.
            continue
        elif (path or is_missing) and (link.kind != "name" or link in listings_of(part)):
            yield unlinked(part, link)


def _append(draft: Draft, text: str) -> None:
    index = open_index(draft)
    start = index.source.rstrip("\n")
    draft.write(index.path, f"{start}\n\n{text}" if start else text)
    if not size_of(draft.document(index.path)).fits(limit_of(draft.store.settings)):
        fold(draft, index.path)
