"""Divide a store's files, and the instructions that load with it, into passages."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from memclean.model.passage import Passage, PassageKind
from memclean.model.project import Instructions, Project
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.links.graph import graph_of
from memclean.store.readable import is_unreadable
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Role, Store
from memclean.text.lazy_regex import lazy_regex

DELIMITER = lazy_regex(r"^§$", re.MULTILINE)
"""Hermes parts its entries with such a line."""
_TEXT_BLOCKS = ("item", "row", "text")
_MOST_CHARACTERS = 250_000


def passages_of(store: Store, document: Document) -> list[Passage]:
    """A note is one passage. An index or a one-file memory has one for each entry."""
    if not is_comparable(document):
        return []
    if store.role(document) in INDEX_ROLES:
        return list(_index_lines(store, document))
    if holds_entries(store, document):
        return document.derived(_entries)
    return [document.derived(as_note)]


def is_comparable(document: Document) -> bool:
    """Whether its text is known, and no longer than an agent could read at once."""
    is_known = not (document.decoded.is_uncertain or is_unreadable(document))
    return is_known and len(document.source) <= _MOST_CHARACTERS


def as_note(document: Document) -> Passage:
    """A file's whole body."""
    return _passage(PassageKind.NOTE, document, document.body_start, len(document.text))


def store_passages(store: Store) -> list[Passage]:
    """The passages of every index, note and page, in path order."""
    return store.derived(_store_passages)


def _store_passages(store: Store) -> list[Passage]:
    documents = store.having(*INDEX_ROLES, *MEMORY_ROLES)
    return [passage for document in documents for passage in passages_of(store, document)]


def holds_entries(store: Store, document: Document) -> bool:
    """Whether the file is a one-file memory: many unrelated facts, and no index."""
    is_named = document.path.lower() in store.evidence.layout.entry_files
    return is_named and store.role(document) is Role.PAGE


def is_divided(store: Store, document: Document) -> bool:
    """Whether the file is an index or a one-file memory, and so has many passages."""
    return store.role(document) in INDEX_ROLES or holds_entries(store, document)


def instructions_of(store: Store) -> tuple[Instructions, ...]:
    """The instruction files that load with the store."""
    return store.evidence.project.instructions if store.evidence.project else ()


def instruction_passages(store: Store) -> list[Passage]:
    """The passages of those files."""
    return [passage for file in instructions_of(store) for passage in _instruction_lines(file)]


def citing(store: Store, project: Project) -> list[Document]:
    """The files whose paths are held against the project: notes, indexes and its instructions."""
    own = (document_of(file) for file in project.instructions if file.is_projects_own)
    return [*store.having(*INDEX_ROLES, *MEMORY_ROLES), *own]


@lru_cache(maxsize=1024)
def document_of(file: Instructions) -> Document:
    """An instruction file, to be read like a file of the store."""
    return Document(file.path or file.name, StoreFile(file.text.encode(errors="replace")))


def _index_lines(store: Store, index: Document) -> Iterator[Passage]:
    for entry in entries_of(index):
        if entry.block.kind in _TEXT_BLOCKS:
            kind = PassageKind.HOOK if entry.listed else PassageKind.ENTRY
            notes = graph_of(store).landings(index, entry.listed)
            yield _passage(kind, index, entry.block.start, entry.block.end, *notes)


def _entries(document: Document) -> list[Passage]:
    cuts = [at for found in DELIMITER.finditer(document.text) for at in found.span()]
    if not cuts:
        return _blocks(PassageKind.ENTRY, document)
    edges = [0, *cuts, len(document.text)]
    spans = zip(edges[::2], edges[1::2], strict=True)
    entries = (_passage(PassageKind.ENTRY, document, *span) for span in spans)
    return [entry for entry in entries if entry.text]


@lru_cache(maxsize=1024)
def _instruction_lines(file: Instructions) -> list[Passage]:
    lines = _blocks(PassageKind.INSTRUCTION, document_of(file))
    return [replace(line, path=file.name) for line in lines]


def _blocks(kind: PassageKind, document: Document) -> list[Passage]:
    blocks = (entry.block for entry in entries_of(document) if entry.block.kind in _TEXT_BLOCKS)
    return [_passage(kind, document, block.start, block.end) for block in blocks]


def _passage(kind: PassageKind, document: Document, start: int, end: int, *notes: str) -> Passage:
    text = document.text[start:end].rstrip()
    start += len(text) - len(text := text.lstrip("\n"))
    end = start + len(text)
    # Most notes are spared a table of their lines.
    is_note = kind is PassageKind.NOTE
    line = document.text.count("\n", 0, start) + 1 if is_note else document.line_at(start)
    return Passage(kind, document.path, start, end, line, text, notes)
