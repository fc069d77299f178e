"""All stores at a glance, as text and as JSON."""

from collections.abc import Iterator

from click import style

from memclean.model.finding import Severity
from memclean.report import phrases
from memclean.report.as_json import health_json
from memclean.report.json_text import Json
from memclean.store.index_load import load_of
from memclean.text.shown import concealed, shown
from memclean.text.wording import counted
from memclean.workflow.all_stores import Fleet, Member, Repeated

NO_STORES = "No Claude Code store was found on this machine."


def fleet_lines(fleet: Fleet) -> Iterator[str]:
    if not fleet.members:
        yield NO_STORES
    for member in fleet.members:
        yield style(shown(phrases.with_tilde(member.label)), bold=True)
        yield shown(f"  {phrases.with_tilde(member.location.root)}")
        yield shown(f"  {_health(member)}")
        if member.location.stranded:
            yield style(shown(f"  Stranded: {member.location.stranded}."), fg="yellow")
    yield from repeated_lines(fleet)


def repeated_lines(fleet: Fleet) -> Iterator[str]:
    for repeated in fleet.repeated:
        yield from ("", style(shown(repeated_message(repeated)), bold=True))
        yield from (
            shown(f"  {phrases.with_tilde(m.label)}: {path}") for m, path in repeated.copies
        )


def repeated_message(repeated: Repeated) -> str:
    stores = counted(len({member.location.root for member, _ in repeated.copies}), "store")
    return f"“{repeated.title}” is repeated in {stores}; it may belong in ~/.claude/CLAUDE.md."


def member_json(member: Member) -> Json:
    at = member.location
    return {
        "path": concealed(str(at.root)),
        "project": at.project and concealed(str(at.project)),
        "agent": at.agent,
        "stranded": at.stranded and concealed(at.stranded),
        **(health_json(member.workflow) if member.workflow else {}),
        "findings": {severity: member.counts[severity] for severity in Severity},
        "diagnostic": member.problem and concealed(member.problem),
        "outcome": member.outcome,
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


def _health(member: Member) -> str:
    if member.workflow is None:
        return f"Blocked: {member.problem}"
    store = member.workflow.store
    parts = [phrases.size_line(store), phrases.tally(member.workflow.audit.findings)]
    if load := load_of(store):
        parts.append(f"{phrases.meter(load.share)} {phrases.load_line(load)}")
    return " · ".join(parts)
