"""Findings for a CI system: SARIF 2.1.0, and GitHub's workflow commands."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from memclean import __version__
from memclean.advisor.findings import OPINION_RULES
from memclean.model.finding import Finding, Severity
from memclean.report.json_text import Json
from memclean.rules.rule import Rule
from memclean.sources.checkout import checkout_of
from memclean.text.shown import concealed, shown
from memclean.workflow.workflow import Workflow

_SARIF_LEVELS = {Severity.CRITICAL: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_GITHUB_LEVELS = {**_SARIF_LEVELS, Severity.INFO: "notice"}


def sarif(workflows: Sequence[Workflow], problems: Sequence[str]) -> Json:
    """The SARIF log of some audits. `problems` are the diagnostics of whatever was blocked."""
    rules = {rule.name: rule for workflow in workflows for rule in workflow.layout.rules}
    rules = {rule.name: rule for rule in OPINION_RULES} | rules
    driver = {"name": "memclean", "version": __version__, "rules": list(map(_rule, rules.values()))}
    invocation = {
        "executionSuccessful": not problems,
        "toolExecutionNotifications": [
            *({"level": "error", "message": _message(problem)} for problem in problems),
            *({"level": "warning", "message": _message(gap)} for gap in _gaps(workflows)),
            *({"level": "note", "message": _message(config)} for config in _configs(workflows)),
        ],
    }
    results = [result for workflow in workflows for result in _results(workflow)]
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "invocations": [invocation], "results": results}],
    }


def github_lines(workflows: Sequence[Workflow], problems: Sequence[str]) -> Iterator[str]:
    """The findings as GitHub workflow commands, which become annotations."""
    for workflow in workflows:
        base = _base(workflow)
        for finding in workflow.audit.findings:
            place = {"file": (base / finding.path).as_posix(), "line": finding.line}
            named = {**place, "title": f"memclean {finding.rule}"}
            properties = ",".join(f"{k}={_property(str(v))}" for k, v in named.items() if v)
            yield f"::{_GITHUB_LEVELS[finding.severity]} {properties}::{_data(_said(finding))}"
    yield from (f"::warning title=memclean::{_data(gap)}" for gap in _gaps(workflows))
    yield from (f"::debug::{_data(config)}" for config in _configs(workflows))
    yield from (f"::error title=memclean blocked::{_data(problem)}" for problem in problems)


def _gaps(workflows: Sequence[Workflow]) -> list[str]:
    """Missing evidence and unheeded settings."""
    unheeded = [workflow.store.settings.unheeded for workflow in workflows]
    # Transcripts are left out on request, or else their lack blocks the run.
    unavailable = [
        f"Unavailable ({gap.evidence}) for {_base(workflow).as_posix()}: {gap.reason}"
        for workflow in workflows
        for gap in workflow.store.evidence.unavailable
        if gap.evidence != "sessions"
    ]
    return [*unavailable, *filter(None, unheeded)]


def _configs(workflows: Sequence[Workflow]) -> list[str]:
    files = (file for workflow in workflows for file in workflow.store.settings.config_files)
    return [f"Config: {file}" for file in dict.fromkeys(files)]


def _base(workflow: Workflow) -> Path:
    """The store's path from the repository's root, which is what CI systems want."""
    root = workflow.location.root
    checkout = checkout_of(root)
    start = checkout.root if checkout else Path.cwd()
    return root.relative_to(start) if root.is_relative_to(start) else root


def _rule(rule: Rule) -> Json:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.heading},
        "fullDescription": {"text": rule.finds},
        "help": {"text": f"{rule.why} {rule.repair}"},
        "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
    }


def _results(workflow: Workflow) -> Iterator[Json]:
    base = _base(workflow)
    yield from (_result(finding, base) for finding in workflow.audit.findings)
    for finding, keep in workflow.audit.kept:
        suppression = {"kind": "external", "justification": shown(keep.reason) or "Kept"}
        yield {**_result(finding, base), "suppressions": [suppression]}


def _result(finding: Finding, base: Path) -> Json:
    file = base / concealed(finding.path)
    uri = file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line or 1}}
    return {
        "ruleId": finding.rule,
        "level": _SARIF_LEVELS[finding.severity],
        "message": _message(_said(finding)),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"memcleanFinding/v1": finding.id},
    }


def _said(finding: Finding) -> str:
    return f"Opinion: {finding.message}" if finding.advisor else finding.message


def _message(text: str) -> Json:
    # In SARIF's plain text, brackets make a link.
    return {"text": shown(text).replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")}


def _data(text: str) -> str:
    return shown(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
