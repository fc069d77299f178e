"""Tell wiki pages from the plain notes that may share their folder, and follow their links."""

import re
from collections.abc import Callable, Iterable, Iterator

from memclean.layouts.notes.roles import classify as classify_note
from memclean.layouts.wiki.page_format import TIERS
from memclean.model.finding import Finding
from memclean.rules.rule import Check, Data
from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.fields import has_no_frontmatter
from memclean.store.links.graph import Edge, graph_of
from memclean.store.links.resolver import resolver_of
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET

_HEADER_START = lazy_regex(r"\s*+---")
_HEADER_END = lazy_regex(r"\n---|\n\n(?![ \t]*+\w++:)")
_OWN_NAMES = ("ocd", "lmd", "tier")
_OWN_KEY = lazy_regex(
    rf"(?:^|^metadata:[ \t]*+\{{(?:[^\n}}]{{0,400}},)?)[ \t]*+"
    rf"(?:(?:ocd|lmd)[ \t]*+:|tier[ \t]*+:[ \t\"']*+(?:{'|'.join(TIERS)})\b)",
    re.MULTILINE | re.IGNORECASE,
)
_OWN_SECTION = lazy_regex(
    r"## (?<![^\n]...)(?i:notes and lessons learned\b"
    rf"|(?:applies to|governed by)\s{{1,9}}+{BULLET.pattern}\[\[)"
)
_NOTE_NAME = lazy_regex(r"(?:user|feedback|project|reference)[_-]")


def has_wiki_marks(text: str) -> bool:
    """Whether it has keys or sections that only a page has. Claude Code writes `node_type` too."""
    if opening := _HEADER_START.match(text):
        end = _HEADER_END.search(text, opening.end())
        header = text[: end.start()] if end else text
        if any(map(header.lower().__contains__, _OWN_NAMES)) and _OWN_KEY.search(header):
            return True
    return _OWN_SECTION.search(text) is not None


def is_reserved(name: str) -> bool:
    """Whether it is one of the janitor's working files, or a folder's description of itself."""
    return name.lower() in ("memory-index.md", "readme.md") or name.lower().endswith("-proposed.md")


def classify(document: Document) -> Role:
    role = classify_note(document)
    path = document.path.lower()
    if not document.is_markdown or role is Role.ARCHIVED or document.stem.lower() == "memory":
        return role
    if is_reserved(document.name) or is_stray(document.path) or "/." in f"/{path}":
        return Role.OTHER
    return Role.PAGE if "/wikimem/" in f"/{path}" or has_wiki_marks(document.text) else role


def classify_as_page(document: Document) -> Role:
    role = classify(document)
    return Role.PAGE if role is Role.NOTE else role


def pages_of(store: Store) -> dict[str, Document]:
    return store.derived(_pages)


def each_page(check: Callable[[Document, Store], Iterable[Finding[Data]]]) -> Check[Data]:
    """Run `check` on every wiki page."""
    return lambda store: [f for page in pages_of(store).values() for f in check(page, store)]


def wikilinks(store: Store, page: Document) -> list[Edge]:
    land = resolver_of(store).land
    return [Edge(page, link, *land(page, link)) for link in page.links if link.kind == "wiki"]


def _pages(store: Store) -> dict[str, Document]:
    marked = {page.path for page in store.having(Role.PAGE)}
    paths = sorted([*marked, *_unmarked_pages(store, marked)])
    return {path: store.documents[path] for path in paths}


def _unmarked_pages(store: Store, marked: set[str]) -> Iterator[str]:
    """Yield the files without the wiki's marks that their neighbours show to be pages."""
    graph = graph_of(store)
    listed = {edge.path for edge in graph.outbound(store.index)} if store.index else set()
    undecided = [note for note in store.notes if not _NOTE_NAME.match(note.stem.lower())]
    bare = {
        note.path
        for note in undecided
        if has_no_frontmatter(note) or not (note.type or note.path in listed)
    }
    is_mostly_wiki = len(marked) >= len(store.notes) - len(bare - listed)
    for note in undecided:
        if note.path in bare or note.path not in listed:
            is_linked = any(edge.source.path in marked for edge in graph.inbound(note.path))
            if is_linked or (note.path in bare and is_mostly_wiki):
                yield note.path
