"""The JSON report. docs/report.schema.json describes it, and its fields never change."""

from collections.abc import Iterator

from msgspec.structs import asdict

from memclean.audit.groups import offered_groups
from memclean.audit.run import Audit
from memclean.config.decisions_file import keep_values
from memclean.model.errors import Outcome
from memclean.model.finding import Finding
from memclean.model.group import Change, RepairGroup
from memclean.model.snapshot import digest_of
from memclean.report.json_text import Json
from memclean.store.store import Role
from memclean.text.diff import unified
from memclean.text.shown import concealed
from memclean.workflow.changes import ChangeKind, Changes, changes_of
from memclean.workflow.gain import tokens_of
from memclean.workflow.since import Since
from memclean.workflow.workflow import Workflow

SCHEMA = 1


def audit_json(workflow: Workflow) -> Json:
    """The JSON report of an audit."""
    audit, request, verdict = workflow.audit, workflow.request, workflow.verdict
    project, changes = workflow.location.project, changes_of(workflow)
    return {
        "schema": SCHEMA,
        "store": {
            "path": concealed(str(workflow.location.root)),
            "layout": workflow.layout.name,
            "project": project and concealed(str(project)),
            "kept_by": workflow.location.kept_by,
            "shared": workflow.location.is_shared,
            "loads": workflow.layout.what_loads or None,
            **health_json(workflow),
        },
        "snapshot": workflow.snapshot_id,
        "since": changes and {"snapshot": changes.unseen.snapshot, **_by_kind(changes)},
        "options": _concealed({"sessions": request.sessions, "no_sessions": request.no_sessions}),
        "config": [concealed(str(file)) for file in audit.store.settings.config_files],
        "findings": [finding_json(finding) for finding in audit.findings],
        **({} if request.baseline is None else {"new": [f.id for f in workflow.new_findings]}),
        "kept": [
            {**finding_json(f), "keep": _concealed(keep_values(keep))} for f, keep in audit.kept
        ],
        "groups": _groups(audit),
        "unavailable": [_concealed(asdict(gap)) for gap in audit.store.evidence.unavailable],
        "notices": [concealed(notice) for notice in workflow.notices()],
        "diagnostic": verdict.diagnostic and concealed(verdict.diagnostic),
        "outcome": verdict.outcome,
    }


def review_json(workflow: Workflow) -> Json:
    """The last audit, with what was decided and written on the way."""
    rollback, report = workflow.rollback, audit_json(workflow)
    is_unchanged = workflow.first_audit is workflow.audit
    at_first = report["groups"] if is_unchanged else _groups(workflow.first_audit)
    return {
        **report,
        "tokens_before": tokens_of(workflow.first_audit),
        "decisions": list(_decisions(workflow, at_first)),
        "applied": [concealed(path) for path in workflow.applied_paths],
        **{
            name: [concealed(path) for path in getattr(rollback, name, ())]
            for name in ("attempted", "restored", "uncertain")
        },
    }


def blocked_json(path: str | None, diagnostic: str) -> Json:
    """The JSON report of a run that could not start."""
    return {
        "schema": SCHEMA,
        "store": {"path": path and concealed(path), "layout": None},
        "snapshot": None,
        "since": None,
        **{name: [] for name in ("findings", "groups", "unavailable")},
        **{name: [] for name in ("decisions", "applied", "restored")},
        "diagnostic": concealed(diagnostic),
        "outcome": Outcome.BLOCKED,
    }


def health_json(workflow: Workflow) -> Json:
    store = workflow.store
    load = workflow.load
    figures = ("lines", "line_limit", "size", "size_limit")
    return {
        "notes": len(store.memories),
        "archived": len(store.having(Role.ARCHIVED)),
        "tokens": tokens_of(workflow.audit),
        "load": load and {**{name: getattr(load, name) for name in figures}, "cut": len(load.cut)},
    }


def since_json(since: Since) -> Json:
    return {
        "snapshot": since.snapshot,
        **_by_kind(since.by_others),
        "changes": [change_json(change) for change in since.changes],
        "resolved": [finding.id for finding in since.resolved],
        "new": [finding.id for finding in since.new],
        "diagnostic": since.gap and concealed(since.gap),
    }


def finding_json(finding: Finding) -> Json:
    return {
        "id": finding.id,
        "rule": finding.rule,
        "severity": finding.severity,
        "path": concealed(finding.path),
        "line": finding.line,
        "message": concealed(finding.message),
        "related": [concealed(path) for path in finding.related],
        "evidence": [_concealed(asdict(clue)) for clue in finding.evidence],
        **({"source": "advisor"} if finding.advisor else {}),
    }


def change_json(change: Change) -> Json:
    return {
        "path": concealed(change.path),
        "before": digest_of(change.before),
        "after": digest_of(change.after),
        "diff": unified(change),
    }


def _by_kind(changes: Changes | None) -> Json:
    paths = changes.by_kind() if changes else {}
    return {
        kind.value: [concealed(p) for p in paths.get(kind, ())] for kind in reversed(ChangeKind)
    }


def _groups(audit: Audit) -> list[Json]:
    return [_group(group) for _, group in offered_groups(audit)]


def _group(group: RepairGroup) -> Json:
    remarks, no_diff = ((), {"diff": ""}) if group.is_private else (group.remarks, {})
    return {
        "id": group.id,
        "mechanism": group.mechanism,
        "title": concealed(group.title),
        "findings": list(group.findings),
        "remarks": [concealed(str(remark)) for remark in remarks],
        "changes": [change_json(change) | no_diff for change in group.changes],
    }


def _decisions(workflow: Workflow, at_first: list[Json]) -> Iterator[Json]:
    """Each group's decision.

    A group that was on offer at the start and never decided is unconfirmed.
    """
    confirmed = {decision.group.id for decision in workflow.decisions if decision.confirmed}
    for decision in workflow.decisions:
        if decision.confirmed or decision.group.id not in confirmed:
            yield _decision(_group(decision.group), decision.confirmed)
    decided = {decision.group.id for decision in workflow.decisions}
    yield from (_decision(group, False) for group in at_first if group["id"] not in decided)


def _decision(group: Json, is_confirmed: bool) -> Json:
    return {
        "group": group["id"],
        "title": group["title"],
        "decision": "confirmed" if is_confirmed else "unconfirmed",
        "changes": group["changes"],
    }


def _concealed(values: Json) -> Json:
    return {
        key: concealed(value) if isinstance(value, str) else value for key, value in values.items()
    }
