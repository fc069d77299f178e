"""The index names a note that is not there."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.index.fixes.remove_link import offer_remove_link
from memclean.rules.index.fixes.retarget_link import offer_retarget
from memclean.rules.index.lost_link import lost_link
from memclean.rules.rule import Rule
from memclean.store.links.graph import Edge
from memclean.store.links.missing import may_be_projects, missing_entries
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding[Edge]]:
    for edge in missing_entries(store):
        severity = None
        if may_be_projects(store, edge):
            severity = Severity.WARNING if store.evidence.project else Severity.INFO
        yield lost_link(DANGLING_LINK, store, edge, severity)


DANGLING_LINK = Rule(
    name="dangling-link",
    severity=Severity.CRITICAL,
    heading="Index links to missing notes",
    finds="An index entry that names a note which is not there. A name that may be one of the "
    "project's files is a warning or info.",
    why="The agent is promised a memory that it cannot open, and acts on the hook alone.",
    repair="Point the link at the note if that was renamed; otherwise remove the entry.",
    check=check,
    planners=(offer_retarget, offer_remove_link),
)
