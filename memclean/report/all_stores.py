"""All stores at a glance, as text and as JSON."""

from collections.abc import Iterator

from click import style

from memclean.model.finding import Severity
from memclean.report import phrases
from memclean.report.as_json import health_json
from memclean.report.json_text import Json
from memclean.text.shown import concealed, shown
from memclean.text.tokens import about_tokens
from memclean.text.wording import counted
from memclean.workflow.all_stores import AuditedStore, Overview, Repeated
from memclean.workflow.gain import tokens_of

NO_STORES = "No agent's store was found on this machine."


def stores_lines(overview: Overview) -> Iterator[str]:
    if not overview.stores:
        yield NO_STORES
    for audited in overview.stores:
        label = style(shown(phrases.with_tilde(audited.label)), bold=True)
        yield f"{label} · {audited.location.kept_by}"
        yield shown(f"  {phrases.with_tilde(audited.location.root)}")
        yield shown(f"  {_health(audited)}")
        if loads := loads_line(audited):
            yield f"  {loads}"
        if audited.location.stranded:
            yield style(shown(f"  Stranded: {audited.location.stranded}."), fg="yellow")
    yield from repeated_lines(overview)


def loads_line(audited: AuditedStore) -> str | None:
    """What of a store reaches its agent in every conversation."""
    workflow = audited.workflow
    if workflow is None or audited.location.stranded or not workflow.layout.what_loads:
        return None
    return f"Loads {workflow.layout.what_loads}: {about_tokens(tokens_of(workflow.audit))}"


def repeated_lines(overview: Overview) -> Iterator[str]:
    for repeated in overview.repeated:
        yield from ("", style(shown(repeated_message(repeated)), bold=True))
        yield from (
            shown(f"  {phrases.with_tilde(m.label)}: {path}") for m, path in repeated.copies
        )


def repeated_message(repeated: Repeated) -> str:
    stores = counted(len({audited.location.root for audited, _ in repeated.copies}), "store")
    return f"“{repeated.title}” is repeated in {stores}; it may belong in ~/.claude/CLAUDE.md."


def store_json(audited: AuditedStore) -> Json:
    at = audited.location
    return {
        "path": concealed(str(at.root)),
        "project": at.project and concealed(str(at.project)),
        "agent": at.agent,
        "kept_by": at.kept_by,
        "shared": at.is_shared,
        "loads": audited.workflow and (audited.workflow.layout.what_loads or None),
        "stranded": at.stranded and concealed(at.stranded),
        **(health_json(audited.workflow) if audited.workflow else {}),
        "findings": {severity: audited.counts[severity] for severity in Severity},
        "diagnostic": audited.problem and concealed(audited.problem),
        "outcome": audited.outcome,
    }


def repeated_json(repeated: Repeated) -> Json:
    return {
        "rule": "repeated-across-projects",
        "severity": "info",
        "message": concealed(repeated_message(repeated)),
        "copies": [
            {"store": concealed(str(m.location.root)), "path": concealed(p)}
            for m, p in repeated.copies
        ],
    }


def _health(audited: AuditedStore) -> str:
    if audited.workflow is None:
        return f"Blocked: {audited.problem}"
    store = audited.workflow.store
    parts = [phrases.size_line(store), phrases.tally(audited.workflow.audit.findings)]
    if load := audited.workflow.load:
        parts.append(f"{phrases.meter(load.share)} {phrases.load_line(load)}")
    return " · ".join(parts)
