"""What has changed since a report was saved."""

from msgspec import Struct

from memclean.history.seen import Seen
from memclean.model.errors import Blocked
from memclean.model.finding import Finding
from memclean.model.group import Change
from memclean.workflow.changes import Changes
from memclean.workflow.secrets import conceal_secrets_in
from memclean.workflow.workflow import Workflow


class SavedFinding(Struct, frozen=True):
    id: str
    rule: str
    path: str
    message: str


class SavedReport(Struct, frozen=True):
    """What a later run needs of a saved report."""

    store: str
    layout: str | None
    snapshot: str | None
    findings: tuple[SavedFinding, ...]
    project: str | None = None
    sessions: str | None = None
    no_sessions: bool = False


class Since(Struct, frozen=True):
    snapshot: str | None
    changes: tuple[Change, ...]
    resolved: tuple[SavedFinding, ...]
    new: tuple[Finding, ...]
    gap: str | None = None
    """Why the files could not be compared."""
    by_others: Changes | None = None


def since(workflow: Workflow, saved: SavedReport) -> Since:
    audit = workflow.audit
    then = {finding.id for finding in saved.findings}
    now = {finding.id for finding in (*audit.findings, *(kept for kept, _ in audit.kept))}
    resolved = tuple(finding for finding in saved.findings if finding.id not in now)
    new = tuple(finding for finding in audit.findings if finding.id not in then)
    try:
        if saved.snapshot is None:
            raise Blocked("The report has no snapshot: only `audit --save` takes one.")
        old, live = workflow.history.read(saved.snapshot), workflow.store.snapshot
        unseen = Seen(workflow.history).unseen(live, saved.snapshot)
    except Blocked as error:
        gap = f"{error} Files cannot be compared; findings and repairs are the live store's."
        return Since(saved.snapshot, (), resolved, new, gap)
    conceal_secrets_in(old)
    paths = [p for p in sorted({*old.files, *live.files}) if not live.is_unread(p)]
    changes = (Change(path, old.data(path), live.data(path)) for path in paths)
    differing = tuple(change for change in changes if change.before != change.after)
    return Since(
        saved.snapshot,
        differing,
        resolved,
        new,
        None,
        Changes(audit.store, unseen) if unseen else None,
    )
