"""A reference note that points to a file which is not on this machine."""

from collections.abc import Iterator

from memclean.edits.removal import offer_archive, offer_delete
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.rules.stale.cited import stale_citations
from memclean.store.document import Document
from memclean.store.reference_targets import targets_of
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.wording import clipped


def check(document: Document, store: Store) -> Iterator[Finding]:
    targets = targets_of(document)
    if not targets:
        return
    # Where git knows what became of a target, path-moved or path-gone says more.
    explained = {cited.path for cited in stale_citations(document, store)}
    project = store.evidence.project
    # A committed note travels, and its target may well be on its author's machine.
    is_local = not (project and document.path in project.note_commits)
    for target, (line, is_labelled) in targets.items():
        if store.evidence.targets.get(target) is False and target not in explained:
            yield REFERENCE_MISSING.finding(
                document.path,
                f"{target} is not on this machine.",
                Severity.WARNING if is_labelled and is_local else Severity.INFO,
                line=line,
                key=target,
                evidence=(
                    Clue(clipped(document.lines[line - 1], 240), path=document.path, line=line),
                ),
            )


REFERENCE_MISSING = Rule(
    name="reference-missing",
    severity=Severity.WARNING,
    heading="References to missing files",
    finds="A reference note whose local target is not on this machine. It is a warning only for a "
    "`path:` line in a note that is not committed.",
    why="A reference note is only a pointer. The agent follows it and finds nothing.",
    repair="Correct the path, or archive or delete the note.",
    check=each(check, *MEMORY_ROLES),
    planners=(offer_archive, offer_delete),
)
