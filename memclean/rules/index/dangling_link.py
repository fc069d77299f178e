"""The index names a note that is not there."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.rules.index.fixes.remove_link import offer_remove_link
from memclean.rules.index.fixes.retarget_link import offer_retarget
from memclean.rules.index.lost_link import lost_link
from memclean.rules.rule import Rule
from memclean.store.links.graph import Edge, graph_of
from memclean.store.links.missing import may_be_projects, missing_entries
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding[Edge | None]]:
    for edge in missing_entries(store):
        severity = None
        if may_be_projects(store, edge):
            severity = Severity.WARNING if store.evidence.project else Severity.INFO
        yield lost_link(DANGLING_LINK, store, edge, severity)
    project = store.evidence.project
    for index, path in sorted(project.unstaged_links if project else ()):
        for edge in [e for e in graph_of(store).inbound(path) if e.source.path == index][:1]:
            yield DANGLING_LINK.finding(
                index,
                f"{path} is not added to git, so the commit would lack it. Run `git add` on it.",
                line=edge.source.line_at(edge.link.start),
                key=path,
            )


def _offer_removal(store: Store, findings: Sequence[Finding[Edge | None]]) -> Iterator[Offer]:
    """A note that only git lacks keeps its link."""
    return offer_remove_link(store, [f.carrying(f.data) for f in findings if f.data])


DANGLING_LINK = Rule(
    name="dangling-link",
    severity=Severity.CRITICAL,
    heading="Index links to missing notes",
    finds="An index entry that names a note which is not there. A name that may be one of the "
    "project's files is a warning or info.",
    why="The agent is promised a memory that it cannot open, and acts on the hook alone.",
    repair="Point the link at the note if that was renamed; otherwise remove the entry.",
    check=check,
    planners=(offer_retarget, _offer_removal),
)
