"""One index lists a note twice."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.index.fixes.remove_link import offer_remove_link
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.entries import Entry, listings_of
from memclean.store.links.graph import Edge, graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.wording import clipped


def check(store: Store) -> Iterator[Finding[Edge]]:
    for index in store.having(*INDEX_ROLES):
        first: dict[tuple[str, str], Entry] = {}
        for edge, entry in _listings(store, index):
            path = edge.path or ""
            original = first.setdefault((path, _anchor(edge)), entry)
            if original is not entry:
                yield INDEX_DUPLICATE.finding(
                    index.path,
                    f"{edge.path} is already listed on line {original.line}.",
                    line=entry.line,
                    key=f"{edge.path}\0{entry.text[:300]}",
                    related=(path,),
                    evidence=tuple(
                        Clue(clipped(e.text[:400], 200), path=index.path, line=e.line)
                        for e in (original, entry)
                    ),
                ).carrying(edge)


def _listings(store: Store, index: Document) -> Iterator[tuple[Edge, Entry]]:
    listings = listings_of(index)
    for edge in graph_of(store).outbound(index):
        if edge.path and (entry := listings.get(edge.link)) and entry.is_plain:
            yield edge, entry


def _anchor(edge: Edge) -> str:
    rest = edge.source.text[edge.link.target_end : edge.link.end]
    return rest if rest.startswith("#") else ""


INDEX_DUPLICATE = Rule(
    name="index-duplicate",
    severity=Severity.INFO,
    heading="Notes listed twice",
    finds="A note that has two entries in one index. A mention in passing, or a link to another "
    "of its sections, is no second entry.",
    why="The second entry takes up room, and two hooks for one note drift apart.",
    repair="Remove the later entry.",
    check=check,
    planners=(offer_remove_link,),
)
