"""The wikilinks between pages."""

import re

from memclean.store.document import Document
from memclean.store.links.graph import Edge
from memclean.store.links.resolver import loose_name, resolver_of
from memclean.store.store import Store
from memclean.text.markdown.links import Link

_IN_BACKTICKS = re.compile(r"`\[\[([^\[\]\n|#]{1,300}+)")


def wikilinks(store: Store, page: Document) -> list[Edge]:
    land = resolver_of(store).land
    return [Edge(page, link, *land(page, link)) for link in page.links if link.kind == "wiki"]


def broken_links(store: Store, page: Document) -> list[Link]:
    return [edge.link for edge in wikilinks(store, page) if edge.is_missing]


def names_in_backticks(page: Document) -> set[str]:
    """Such a link asks for no link back, but it does count as one."""
    return set(map(loose_name, _IN_BACKTICKS.findall(page.text)))
