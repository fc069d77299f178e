"""Which file points to which."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from memclean.store.document import Document
from memclean.store.entries import pointers_of
from memclean.store.links.resolver import resolver_of
from memclean.store.store import Role, Store
from memclean.text.markdown.links import Link


class Edge(NamedTuple):
    """A link, and where it lands."""

    source: Document
    link: Link
    path: str | None
    """The file that it lands on."""
    is_missing: bool
    """It surely lands nowhere. Not so for a link that leaves the store, or to a skipped file."""


class Graph:
    """The links between a store's files, in both directions."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._resolver = resolver_of(store)
        self._outbound: dict[Document, list[Edge]] = {}

    def resolve(self, source: Document, link: Link) -> str | None:
        return self._resolver.land(source, link).path

    def landings(self, source: Document, links: Iterable[Link]) -> list[str]:
        """The files that these links land on. One that lands nowhere is left out."""
        return [path for link in links if (path := self.resolve(source, link))]

    def outbound(self, source: Document) -> list[Edge]:
        """Links, wikilinks and bare names, in order. `source` may be a draft's version."""
        if source in self._outbound:
            return self._outbound[source]
        edges = [Edge(source, k, *self._resolver.land(source, k)) for k in pointers_of(source)]
        if self._store.documents.get(source.path) is source:
            self._outbound[source] = edges
        return edges

    def inbound(self, path: str) -> list[Edge]:
        """The links to a path from every other Markdown file that is not archived."""
        return self._inbound.get(path, [])

    @cached_property
    def _inbound(self) -> dict[str, list[Edge]]:
        inbound: dict[str, list[Edge]] = {}
        for edge in self._live_edges():
            if edge.path and edge.path != edge.source.path:
                inbound.setdefault(edge.path, []).append(edge)
        return inbound

    def _live_edges(self) -> Iterator[Edge]:
        for document in self._store.documents.values():
            if document.is_markdown and self._store.role(document) is not Role.ARCHIVED:
                yield from self.outbound(document)


def graph_of(store: Store) -> Graph:
    return store.derived(Graph)
