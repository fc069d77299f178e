"""`index-missing` and `orphan` in a schema store, whose index.md must list every page itself."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.add_to_index import (
    INDEX_NAME,
    offer_add_to_index,
    offer_new_index,
)
from memclean.model.finding import Finding
from memclean.rules.index import index_missing, orphan
from memclean.store.document import Document
from memclean.store.links.graph import graph_of
from memclean.store.store import Role, Store
from memclean.text.wording import counted


def _no_index(store: Store) -> Iterator[Finding[None]]:
    pages = store.having(Role.PAGE)
    if pages and store.index is None and not store.snapshot.is_unread(INDEX_NAME):
        message = f"No index leads to the store's {counted(len(pages), 'page')}."
        yield INDEX_MISSING.finding(INDEX_NAME, message)


def _unlisted(store: Store) -> Iterator[Finding[Document]]:
    """Find the pages without an entry. Each finding carries the index that lacks it."""
    if index := store.index:
        listed = {edge.path for edge in graph_of(store).outbound(index)}
        for page in store.having(Role.PAGE):
            if page.path not in listed:
                yield ORPHAN.finding(page.path, "Not in the index.").carrying(index)


INDEX_MISSING = index_missing.INDEX_MISSING.variant(_no_index, offer_new_index)
ORPHAN = orphan.ORPHAN.variant(_unlisted, offer_add_to_index)
