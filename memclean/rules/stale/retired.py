"""A note that its owner has marked as superseded or promoted, and that is still in the store."""

from collections.abc import Iterator

from memclean.edits.removal import offer_archive
from memclean.language.mention import Mention
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.rules.stale.cited import commit_clue
from memclean.store.document import Document
from memclean.store.entries import listings_of
from memclean.store.links.graph import Edge, graph_of
from memclean.store.status import Retirement, retirement_of
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.wording import clipped, named_or_counted


def check(store: Store) -> Iterator[Finding]:
    for note in store.memories:
        if marker := retirement_of(store, note):
            yield _finding(store, note, marker)


def _finding(store: Store, note: Document, marker: Retirement) -> Finding:
    inbound = graph_of(store).inbound(note.path)
    is_listed = any(_lists(store, edge) for edge in inbound)
    links = [edge for edge in inbound if _is_live(store, edge.source)]
    linking = list(dict.fromkeys(edge.source.path for edge in links))
    message = f"Marked as retired{', but the index still lists it' * is_listed}"
    if linking:
        message += f"; {named_or_counted(linking, 'live note')} link{'s' * (not linking[1:])} to it"
    places = [marker, *((edge.source.path, edge.source.line_at(edge.link.start)) for edge in links)]
    clues = [
        Clue(clipped(store.documents[path].lines[line - 1], 240), path=path, line=line)
        for path, line in dict.fromkeys(places)
    ]
    project = store.evidence.project
    if project and (commits := project.note_commits.get(note.path)):
        clues.append(commit_clue("The note last changed", commits[-1]))
    return RETIRED.finding(
        note.path,
        f"{message}.",
        None if is_listed else Severity.INFO,
        line=marker.line if marker.path == note.path else None,
        evidence=tuple(clues),
    )


def _lists(store: Store, edge: Edge) -> bool:
    """Whether a link lists a note in an index. A bare name that is struck through does not."""
    index, link = edge.source, edge.link
    if store.role(index) not in INDEX_ROLES or link not in listings_of(index):
        return False
    return link.kind != "name" or not Mention(index.text, link.start, link.end).is_struck_out


def _is_live(store: Store, document: Document) -> bool:
    return store.role(document) in MEMORY_ROLES and not retirement_of(store, document)


RETIRED = Rule(
    name="retired",
    severity=Severity.WARNING,
    heading="Notes marked as retired",
    finds="A note with a `superseded_by` or `promoted_to` key, a “Superseded:” banner, or a name "
    "that the index strikes through. It is a warning if the index still lists it.",
    why="The agent can still open it, and may act on what its owner has withdrawn.",
    repair="Archive it. It is never offered a place in the index.",
    check=check,
    planners=(offer_archive,),
    suggests_removal=True,
)
