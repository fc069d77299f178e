"""What a machine left in a file by mistake."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.rules.files.text_files import MOST_CLUES, clue_at
from memclean.rules.rule import Rule, each
from memclean.store.debris import PIPELINE, debris_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.splice import Splice
from memclean.text.wording import listed


def check(document: Document, _store: Store) -> Iterator[Finding]:
    if not document.decoded.is_uncertain and (found := debris_of(document)):
        places = f" in {len(found)} places" if found[1:] else ""
        yield DEBRIS.finding(
            document.path,
            f"Holds {listed(list(dict.fromkeys(debris.kind for debris in found)))}{places}.",
            line=document.line_at(found[0].start),
            evidence=tuple(clue_at(document, d.start, d.kind) for d in found[:MOST_CLUES]),
        )


def _offer_removal(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Offer to remove each file's debris.

    Not preselected for pipeline output, which may be the only copy of something said.
    """
    for finding in findings:
        is_safe = all(one.kind != PIPELINE for one in debris_of(store.documents[finding.path]))
        title = f"Remove the debris from {finding.path}"
        yield Offer("remove-debris", title, (finding,), _remove, is_default=is_safe)


def _remove(draft: Draft, findings: Sequence[Finding]) -> None:
    for path in (finding.path for finding in findings):
        # Copies may only meet once what stood between them has gone.
        while found := debris_of(draft.document(path)):
            draft.splice(path, [Splice(one.start, one.end) for one in found])


DEBRIS = Rule(
    name="debris",
    severity=Severity.WARNING,
    heading="Machine leftovers",
    finds="Tool-call markup, a model's control tokens, raw pipeline output with its scores, or a "
    "block that is repeated in one file. Examples in code are left alone.",
    why="The agent reads it in every recall, and may imitate it.",
    repair="`remove-debris` takes it out and leaves the rest.",
    check=each(check, *INDEX_ROLES, *MEMORY_ROLES),
    planners=(_offer_removal,),
)
