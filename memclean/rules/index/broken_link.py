"""A link between notes lands nowhere."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.index.fixes.retarget_link import offer_retarget
from memclean.rules.index.lost_link import lost_link
from memclean.rules.rule import Rule
from memclean.store.links.graph import Edge
from memclean.store.links.missing import missing_entries, missing_mentions, missing_names
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding[Edge]]:
    yield from (lost_link(BROKEN_LINK, store, edge) for edge in missing_mentions(store))
    project = store.evidence.project
    if project and project.unknown_files:
        entries = set(missing_entries(store))
        for edge in missing_names(store):
            if edge.link.target in project.unknown_files and edge not in entries:
                yield lost_link(BROKEN_LINK, store, edge)


BROKEN_LINK = Rule(
    name="broken-link",
    severity=Severity.INFO,
    heading="Links that land nowhere",
    finds="A link or wikilink in a note or page that matches no file. A wikilink may also match a "
    "note's `name`, however it is spelt.",
    why="The agent may spend a read on it. Agents also link to notes that they mean to write "
    "later, so this is only a hint. A dead `mem:` link of Serena's is a warning.",
    repair="Point it at the file that was meant. A schema store also offers a stub for a missing "
    "person, or to unlink.",
    check=check,
    planners=(offer_retarget,),
)
