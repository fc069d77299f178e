"""The one outcome that a review ends in."""

from typing import NamedTuple

from memclean.audit.run import Audit
from memclean.model.outcome import Outcome
from memclean.text.wording import counted


class Verdict(NamedTuple):
    outcome: Outcome
    diagnostic: str | None = None
    """Why it is blocked."""


def verdict_of(audit: Audit, failure: str | None, sessions_waived: bool) -> Verdict:
    if diagnostic := failure or audit.failure:
        return Verdict(Outcome.BLOCKED, diagnostic)
    if audit.findings and audit.findings[0].severity.rank <= audit.store.settings.fail_on.rank:
        return Verdict(Outcome.NON_CONVERGED)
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
