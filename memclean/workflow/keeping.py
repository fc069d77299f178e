"""Set findings aside, and bring them back."""

from collections.abc import Collection, Sequence
from datetime import date

from msgspec import Struct

from memclean.audit.keeps import basis_of
from memclean.model.errors import Refused
from memclean.model.finding import Finding, Severity
from memclean.model.settings import Keep
from memclean.workflow.workflow import Workflow


class KeepOptions(Struct, frozen=True):
    """How a person keeps a finding."""

    reason: str = ""
    until: date | None = None
    wrong: bool = False
    share: bool = False
    """Write it to the team's config file and not to the state folder."""


def keep_findings(workflow: Workflow, findings: Sequence[Finding], terms: KeepOptions) -> None:
    """Set findings aside until their text changes."""
    if any(f.severity is Severity.CRITICAL for f in findings) and not (
        terms.wrong and terms.reason
    ):
        raise Refused("a critical finding can only be marked as wrong, with a reason")
    store = workflow.store
    remember(workflow, [(f.id, f.rule, f.path, basis_of(store, f)) for f in findings], terms)


def remember(
    workflow: Workflow, subjects: Sequence[tuple[str, str, str, str]], terms: KeepOptions
) -> None:
    """Store keeps, and audit again. Each subject is a `Keep`'s id, rule, path and basis."""
    today = workflow.store.now.date()
    if terms.until and terms.until <= today:
        raise Refused(f"the day to ask again must come after {today}")
    keeps = [Keep(*subject, today, terms.reason, terms.until, terms.wrong) for subject in subjects]
    workflow.remembered.keep(keeps, terms.share)
    workflow.kept += keeps
    workflow.reconsider()


def reopen(workflow: Workflow, ids: Collection[str]) -> None:
    """Take keeps back, and audit again."""
    # A stored keep may cover several findings, under an id of its own.
    ids = {*ids, *(keep.id for finding, keep in workflow.audit.kept if finding.id in ids)}
    workflow.remembered.forget(ids)
    workflow.kept = [keep for keep in workflow.kept if keep.id not in ids]
    workflow.reconsider()
