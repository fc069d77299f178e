"""Every store on the machine, audited side by side."""

from collections import Counter
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from memclean.model.errors import Blocked, Outcome
from memclean.model.evidence import Progress, no_progress
from memclean.model.finding import Severity
from memclean.model.machine import CLAUDE_CODE, Location
from memclean.rules.duplicates.clusters import repeated_across
from memclean.sources.discovery.inventory import all_stores
from memclean.sources.discovery.other_agents import bad_settings
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow


class AuditedStore(Struct, frozen=True, dict=True):
    """One store with its audit, or the reason why it has none."""

    location: Location
    workflow: Workflow | None
    problem: str | None = None
    """Why there is no review."""

    @property
    def label(self) -> str:
        at = self.location
        owner = at.project or ("every project" if at.is_shared or at.agent else at.root)
        kind = "subagent " if at.kept_by == CLAUDE_CODE else ""
        return f"{owner} · {kind}{at.agent}" if at.agent else str(owner)

    @cached_property
    def counts(self) -> Counter[Severity]:
        return (
            Counter(f.severity for f in self.workflow.audit.findings)
            if self.workflow
            else Counter()
        )

    @property
    def outcome(self) -> Outcome:
        return self.workflow.verdict.outcome if self.workflow else Outcome.BLOCKED


class Repeated(Struct, frozen=True):
    """One note that several projects' stores each hold."""

    title: str
    copies: tuple[tuple[AuditedStore, str], ...]


class Overview(Struct, frozen=True):
    """Every store on the machine, and the notes that several of them repeat."""

    stores: list[AuditedStore]
    """Worst first."""
    repeated: list[Repeated]
    bad_settings: list[str]
    """They may hide a store."""

    @property
    def outcome(self) -> Outcome:
        """The worst outcome, as for one store: a failure, then findings, then missing evidence."""
        if any(m.workflow is None or m.workflow.audit.failure for m in self.stores):
            return Outcome.BLOCKED
        outcomes = {audited.outcome for audited in self.stores}
        worst = (o for o in (Outcome.NON_CONVERGED, Outcome.BLOCKED) if o in outcomes)
        return next(worst, Outcome.COMPLETE)


def audit_all_stores(request: Request, progress: Progress = no_progress) -> Overview:
    locations = all_stores()
    audited_stores = []
    for done, location in enumerate(locations):
        progress("Auditing every store", done, len(locations))
        audited_stores.append(_audited(replace(request, path=str(location.root)), location))
    audited_stores.sort(
        key=lambda m: (m.workflow is not None, *(-m.counts[s] for s in Severity), m.label)
    )
    return Overview(audited_stores, _repeated(audited_stores), bad_settings())


def _audited(request: Request, location: Location) -> AuditedStore:
    try:
        return AuditedStore(location, Workflow(request, may_write=False, at=location))
    except Blocked as error:
        return AuditedStore(location, None, str(error))


def _repeated(audited_stores: list[AuditedStore]) -> list[Repeated]:
    # A stranded store repeats its successor by nature, and is reported as stranded.
    # Another agent's copy of a note is needed: that agent reads no CLAUDE.md.
    claudes = (m for m in audited_stores if m.location.kept_by == CLAUDE_CODE)
    live = {str(m.location.root): m for m in claudes if not m.location.stranded}
    stores = {root: audited.workflow.store for root, audited in live.items() if audited.workflow}
    return [
        Repeated(
            stores[cluster[0][0]].documents[cluster[0][1]].title,
            tuple((live[root], path) for root, path in cluster),
        )
        for cluster in repeated_across(stores)
    ]
