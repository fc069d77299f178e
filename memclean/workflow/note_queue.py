"""The one-at-a-time review: which note comes next, and what was decided about it."""

from msgspec import Struct

from memclean.audit.keeps import basis_of, basis_of_files, still_holds
from memclean.audit.run import Audit
from memclean.model.finding import Finding, Severity
from memclean.model.snapshot import short_digest
from memclean.store.age import age_of
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.workflow.keeping import Terms, remember
from memclean.workflow.workflow import Workflow

REVIEWED = "reviewed"
"""Stands where a rule's name would, in the decision to keep a whole note."""


class Queue(Struct, frozen=True):
    waiting: list[Document]
    """Stalest first, and those put off last."""
    done: int


def queue_of(workflow: Workflow) -> Queue:
    store = workflow.store
    put_off = {path: place for place, path in enumerate(workflow.remembered.skipped(), 1)}
    doubted = {f.path for f in workflow.audit.findings if _casts_doubt(workflow.audit, f)}
    waiting = [note for note in store.memories if not _is_reviewed(store, note)]
    waiting.sort(
        key=lambda n: (put_off.get(n.path, 0), _last_used(store, n), n.path not in doubted)
    )
    return Queue(waiting, len(store.memories) - len(waiting))


def findings_about(audit: Audit, path: str) -> list[Finding]:
    return [
        f
        for f in audit.findings
        if f.path == path or (f.passages is not None and path in f.related)
    ]


def keep_note(workflow: Workflow, path: str, terms: Terms, with_findings: bool = True) -> None:
    """The note is still true, which also answers the findings that asked just that."""
    store = workflow.store
    doubts = [
        (finding.id, finding.rule, path, basis_of(store, finding))
        for finding in workflow.audit.findings
        if with_findings and finding.path == path and _casts_doubt(workflow.audit, finding)
        if finding.severity is not Severity.CRITICAL and not finding.related
    ]
    whole = (short_digest(REVIEWED, path), REVIEWED, path, basis_of_files(store, path))
    remember(workflow, [whole, *doubts], terms)


def _casts_doubt(audit: Audit, finding: Finding) -> bool:
    """A finding whose only remedy, short of an edit, is to drop the note."""
    mechanisms = {offer.mechanism for offer in audit.offers_for(finding)}
    return bool(mechanisms) and mechanisms <= {"archive", "delete"}


def _is_reviewed(store: Store, note: Document) -> bool:
    keep = store.settings.keeps.get(short_digest(REVIEWED, note.path))
    return keep is not None and still_holds(keep, store, basis_of_files(store, note.path))


def _last_used(store: Store, note: Document) -> int:
    """As a day, so that evidence can break the tie between notes copied at one go."""
    age = age_of(store, note)
    return max((dated.when.toordinal() for dated in (age.changed, age.read) if dated), default=0)
