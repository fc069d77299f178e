"""The one outcome that a review ends in."""

from pathlib import PurePosixPath
from typing import NamedTuple

from memclean.audit.run import Audit
from memclean.model.errors import Outcome
from memclean.rules.strays import is_stray
from memclean.store.store import INDEX_ROLES, Role
from memclean.text.file_names import is_markdown
from memclean.text.wording import counted, listed

_INDEX_NAMES = ("memory.md", "index.md")


class Verdict(NamedTuple):
    """A review's outcome, with the reason if it is blocked."""

    outcome: Outcome
    diagnostic: str | None = None
    """Why it is blocked."""


def verdict_of(audit: Audit, failure: str | None, sessions_waived: bool) -> Verdict:
    """Decide the outcome: by a failure first, then by findings, then by missing evidence."""
    if diagnostic := failure or audit.failure:
        return Verdict(Outcome.BLOCKED, diagnostic)
    counting = (finding for finding in audit.findings if not finding.advisor)
    if any(f.severity.rank <= audit.store.settings.fail_on.rank for f in counting):
        return Verdict(Outcome.NON_CONVERGED)
    if unread := _too_much_unread(audit):
        return Verdict(Outcome.BLOCKED, unread)
    if not sessions_waived and (unchecked := unchecked_feedback(audit)):
        return Verdict(Outcome.BLOCKED, f"{unchecked} Give --sessions GLOB, or --no-sessions.")
    return Verdict(Outcome.COMPLETE)


def unchecked_feedback(audit: Audit) -> str | None:
    """A sentence, if there are feedback notes and no transcript to hold them against."""
    store = audit.store
    gap = next((gap for gap in store.evidence.unavailable if gap.evidence == "sessions"), None)
    feedback = sum(note.is_feedback for note in store.notes) if gap else 0
    if not gap or not feedback:
        return None
    return f"{counted(feedback, 'feedback note')} could not be checked: {gap.reason.rstrip('.')}."


def _too_much_unread(audit: Audit) -> str | None:
    """A sentence, if the index or most notes were skipped: no findings would then mean nothing."""
    store = audit.store
    unread = list(filter(_may_hold_notes, store.snapshot.skipped))
    if not unread:
        return None
    no_notes = (*INDEX_ROLES, Role.ARCHIVED)
    read = sum(d.is_markdown and store.role(d) not in no_notes for d in store.documents.values())
    # A person can accept a gap in an audit, but not an audit of nothing.
    accepted = {f.path for f, _ in audit.kept if read and f.rule == "file-skipped"}
    unread = [path for path in unread if path not in accepted]
    if len(unread) <= read and not any(path.lower() in _INDEX_NAMES for path in unread):
        return None
    return (
        f"The store could not be checked without {listed(unread)}. {unread[0]} was not read: "
        f"{store.snapshot.skipped[unread[0]].reason}."
    )


def _may_hold_notes(path: str) -> bool:
    """Whether a skipped path, by its name, may be a note or a folder of them."""
    return not is_stray(path) and (is_markdown(path) or not PurePosixPath(path).suffix)
