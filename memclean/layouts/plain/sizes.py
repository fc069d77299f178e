"""How full the files are that the agent holds to a size limit."""

from collections.abc import Iterator
from typing import NamedTuple

from memclean.layouts.plain.facts import host_in
from memclean.store.document import Document
from memclean.store.store import Store


class Fill(NamedTuple):
    document: Document
    size: int
    limit: int


def fills(store: Store) -> Iterator[Fill]:
    host = host_in(store)
    for path, document in store.documents.items() if host.limits else ():
        if limit := host.limits.get(path.lower()):
            yield Fill(document, host.size(document), limit)
