"""A cited file or folder that the project has since deleted."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.rules.stale.cited import commit_clue, stale_citations
from memclean.rules.stale.clues import MOST_CLUES
from memclean.store.document import Document
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.wording import listed


def check(document: Document, store: Store) -> Iterator[Finding]:
    gone = [cited for cited in stale_citations(document, store) if not cited.fate.new_path]
    if not gone:
        return
    first, paths = gone[0], [cited.path for cited in gone]
    yield PATH_GONE.finding(
        document.path,
        f"{listed(paths, 2)} were deleted."
        if gone[1:]
        else f"{first.path} was deleted in commit {first.fate.commits[-1].id[:7]}.",
        line=document.line_at(first.mentions[0].start),
        key="\0".join(sorted(paths)),
        evidence=tuple(
            commit_clue(
                f"{path} was {'renamed, then ' if fate.commits[1:] else ''}deleted",
                fate.commits[-1],
            )
            for path, fate, _ in gone[:MOST_CLUES]
        ),
    )


PATH_GONE = Rule(
    name="path-gone",
    severity=Severity.WARNING,
    heading="Paths that are gone",
    finds="A cited file or folder that a commit in the project's history deleted. A path that git "
    "never had, one that it now ignores, and a note that itself tells of the deletion are left "
    "alone.",
    why="What the note says about that code is probably as gone as the code.",
    repair="Read the commit, then edit the note to say what holds now.",
    check=each(check, *MEMORY_ROLES),
)
