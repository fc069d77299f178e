"""A cited file or folder that the project has since renamed."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.update_path import offer_update_paths
from memclean.rules.rule import Rule, each
from memclean.rules.stale.cited import commit_clue, stale_citations
from memclean.rules.stale.clues import MOST_CLUES
from memclean.store.document import Document
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.splice import Splice
from memclean.text.wording import listed


def check(document: Document, store: Store) -> Iterator[Finding]:
    moved = [cited for cited in stale_citations(document, store) if cited.fate.new_path]
    if not moved:
        return
    first, paths = moved[0], [cited.path for cited in moved]
    yield PATH_MOVED.finding(
        document.path,
        f"{listed(paths, 2)} have moved."
        if moved[1:]
        else f"{first.path} is now {first.fate.new_path}.",
        line=document.line_at(first.mentions[0].start),
        key="\0".join(sorted(paths)),
        evidence=tuple(
            commit_clue(f"{path} became {fate.new_path}", fate.commits[-1])
            for path, fate, _ in moved[:MOST_CLUES]
        ),
        data=[
            Splice(mention.start, mention.end, fate.new_path or path)
            for path, fate, mentions in moved
            for mention in mentions
        ],
    )


PATH_MOVED = Rule(
    name="path-moved",
    severity=Severity.WARNING,
    heading="Paths that have moved",
    finds="A cited file or folder that the project's git history shows was renamed, however many "
    "times. Routes, URLs, globs, ignored files, other machines' paths and a note that itself "
    "tells of the move are left alone.",
    why="The agent looks in the old place, and then searches, guesses, or makes the file anew.",
    repair="Put the present path in its place.",
    check=each(check, *MEMORY_ROLES),
    planners=(offer_update_paths,),
)
