"""How full the files are that the agent holds to a size limit."""

from collections.abc import Iterator
from typing import NamedTuple

from memclean.agents.agent import agent_in
from memclean.store.document import Document
from memclean.store.store import Store


class Fill(NamedTuple):
    document: Document
    size: int
    limit: int


def fills(store: Store) -> Iterator[Fill]:
    agent = agent_in(store)
    for path, document in store.documents.items() if agent.limits else ():
        if limit := agent.limits.get(path.lower()):
            yield Fill(document, agent.size(document), limit)
