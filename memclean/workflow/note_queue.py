"""The one-at-a-time review: which note comes next, and what was decided about it."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from memclean.audit.keeps import basis_of, basis_of_files, still_holds
from memclean.audit.run import Audit
from memclean.model.finding import Finding, Severity
from memclean.model.snapshot import short_digest
from memclean.store.activity import activity_of
from memclean.store.age import age_of
from memclean.store.document import Document
from memclean.store.status import is_finished, is_tracker
from memclean.store.store import Store
from memclean.text.wording import counted
from memclean.workflow.keeping import KeepOptions, remember
from memclean.workflow.workflow import Workflow

REVIEWED = "reviewed"
"""Stands where a rule's name would, in the decision to keep a whole note."""
MARKED = "marked"
"""The same, for a note that was kept from a list and not reviewed."""

# What a rule's finding counts against a note. Faults of form say nothing about its content.
_WEIGHTS = {
    **dict.fromkeys(("retired", "redundant", "feedback-contradicted"), 4),
    **dict.fromkeys(("near-duplicate", "conflict", "outdated", "status-overtaken"), 3),
    **dict.fromkeys(("orphan", "status-old", "symbol-gone", "path-gone", "past-date"), 2),
    **dict.fromkeys(("note-bloated", "private-detail"), 2),
    **dict.fromkeys(("overlap", "path-moved", "reference-missing", "fix-recipe", "debris"), 1),
}


class Order(StrEnum):
    EVIDENCE = "evidence"
    """Most known against it first."""
    AGE = "age"
    """Longest unchanged and unread first."""


class Reason(NamedTuple):
    """One thing that is known against a note."""

    weight: float
    text: str
    """A whole sentence."""
    finding: Finding | None = None


class Queue(Struct, frozen=True):
    waiting: list[Document]
    """In the chosen order, and those put off last."""
    done: int
    """How many notes were kept in the review."""
    reasons: dict[str, list[Reason]]
    """By path, weightiest first. Empty for a note against which nothing is known."""

    def why_next(self, path: str) -> str:
        """Return one sentence on why the note comes up."""
        reasons = self.reasons.get(path)
        return reasons[0].text if reasons else "Nothing is known against it."


def queue_of(workflow: Workflow, order: Order = Order.EVIDENCE) -> Queue:
    """Return the notes that wait for a review."""
    store = workflow.store
    put_off = {path: place for place, path in enumerate(workflow.remembered.skipped(), 1)}
    reasons = reasons_against(workflow.audit)
    kept = {note: _kept_as(store, note) for note in store.memories}
    waiting = [note for note, rule in kept.items() if rule is None]
    waiting.sort(key=lambda note: urgency_of(store, note, reasons[note.path]), reverse=True)
    if order is Order.AGE:
        waiting.sort(key=lambda note: last_used(store, note))
    waiting.sort(key=lambda note: put_off.get(note.path, 0))
    return Queue(waiting, list(kept.values()).count(REVIEWED), reasons)


def reasons_against(audit: Audit) -> dict[str, list[Reason]]:
    """Return what is known against each note, weightiest first, with one reason for a rule."""
    found: dict[str, dict[str, Reason]] = defaultdict(dict)
    for finding in audit.findings:
        if weight := _WEIGHTS.get(finding.rule):
            weight *= 1 if finding.is_lead else 2
            for path in (finding.path, *finding.related):
                text = finding.message if path == finding.path else _as_other_side(finding)
                found[path].setdefault(finding.rule, Reason(weight, text, finding))
    return {
        note.path: sorted(
            [*found[note.path].values(), *_signs(audit.store, note)], key=lambda r: -r.weight
        )
        for note in audit.store.memories
    }


def urgency_of(store: Store, note: Document, reasons: list[Reason]) -> tuple[float, int]:
    """Return what the evidence order sorts by, highest first.

    Among equals the newest leads: an old note has already outlasted earlier clean-ups.
    """
    return sum(reason.weight for reason in reasons), last_used(store, note)


def _as_other_side(finding: Finding) -> str:
    return (
        finding.message if finding.advisor else f"Belongs beside {finding.path} ({finding.rule})."
    )


def _signs(store: Store, note: Document) -> list[Reason]:
    """What is worth a look, but no finding."""
    signs = [Reason(1, "Records finished work.")] if is_finished(note) else []
    if is_tracker(note):
        signs.append(Reason(1, "Tracks the state of work, which soon changes."))
    if (activity := activity_of(store, note)) and (count := len(activity.touching)):
        text = f"{counted(count, 'commit')} changed what it cites since it was written."
        signs.append(Reason(count / (count + 10), text))
    return signs


def findings_about(audit: Audit, path: str) -> list[Finding]:
    return [
        f
        for f in audit.findings
        if f.path == path or (f.passages is not None and path in f.related)
    ]


def keep_notes(
    workflow: Workflow,
    paths: Sequence[str],
    options: KeepOptions,
    with_findings: bool = True,
    rule: str = REVIEWED,
) -> set[str]:
    """Keep notes as still true, with the findings that asked just that. Returns the keeps' ids."""
    store, wanted = workflow.store, set(paths)
    subjects = [(short_digest(REVIEWED, p), rule, p, basis_of_files(store, p)) for p in paths]
    subjects += [
        (finding.id, finding.rule, finding.path, basis_of(store, finding))
        for finding in workflow.audit.findings
        if with_findings and finding.path in wanted and _casts_doubt(workflow.audit, finding)
        if finding.severity is not Severity.CRITICAL and not finding.related
    ]
    remember(workflow, subjects, options)
    return {subject[0] for subject in subjects}


def _casts_doubt(audit: Audit, finding: Finding) -> bool:
    """A finding whose only remedy, short of an edit, is to drop the note."""
    mechanisms = {offer.mechanism for offer in audit.offers_for(finding)}
    return bool(mechanisms) and mechanisms <= {"archive", "delete"}


def _kept_as(store: Store, note: Document) -> str | None:
    keep = store.settings.keeps.get(short_digest(REVIEWED, note.path))
    return (
        keep.rule if keep and still_holds(keep, store, basis_of_files(store, note.path)) else None
    )


def last_used(store: Store, note: Document) -> int:
    """The day on which a note was last changed or read."""
    age = age_of(store, note)
    return max((dated.when.toordinal() for dated in (age.changed, age.read) if dated), default=0)
