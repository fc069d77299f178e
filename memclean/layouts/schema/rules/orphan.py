"""A page that has no entry in index.md."""

from collections.abc import Iterator

from memclean.layouts.schema.fixes.add_to_index import offer_add_to_index
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.links.graph import graph_of
from memclean.store.store import Role, Store


def check(store: Store) -> Iterator[Finding[str]]:
    if index := store.index:
        listed = {edge.path for edge in graph_of(store).outbound(index)}
        for page in store.having(Role.PAGE):
            if page.path not in listed:
                yield ORPHAN.finding(page.path, "Not in the index.").carrying(index.path)


ORPHAN = Rule(
    name="orphan",
    severity=Severity.WARNING,
    heading="Pages not in the index",
    finds="A page of a schema store that has no entry of its own in index.md.",
    why="The agent opens only the pages that the index names.",
    repair="`add-to-index` lists it under its folder's section. A page is never deleted for this.",
    check=check,
    planners=(offer_add_to_index,),
)
