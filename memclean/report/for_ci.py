"""Findings for a CI system: SARIF 2.1.0, and GitHub's workflow commands."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from memclean import __version__
from memclean.advisor.findings import OPINION_RULES
from memclean.model.finding import Finding, Severity
from memclean.model.snapshot import short_digest
from memclean.report.json_text import Json
from memclean.rules.rule import Rule
from memclean.sources.checkout import checkout_of
from memclean.text.shown import concealed, shown
from memclean.workflow.workflow import Workflow

_SARIF_LEVELS = {Severity.CRITICAL: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_GITHUB_LEVELS = {**_SARIF_LEVELS, Severity.INFO: "notice"}
_MOST_ANNOTATIONS = 10
"""GitHub shows no more of one level in a step."""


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
    run: Json = {"tool": {"driver": driver}, "invocations": [invocation], "results": results}
    if len(workflows) == 1:
        # Without a category of its own, one store's upload would close another's alerts.
        run["automationDetails"] = {"id": f"memclean/{concealed(_base(workflows[0]).as_posix())}/"}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }


def github_lines(workflows: Sequence[Workflow], problems: Sequence[str]) -> Iterator[str]:
    """The findings that a baseline lacks, as GitHub workflow commands that become annotations."""
    # What says that the check is incomplete comes first, so that the cap never hides it.
    annotations = [
        *(_Annotation("error", "blocked", problem) for problem in problems),
        *(_Annotation("warning", "", gap) for gap in _gaps(workflows)),
    ]
    for workflow in workflows:
        base = _base(workflow)
        annotations += [_annotation(finding, base) for finding in workflow.new_findings]
    for level in _GITHUB_LEVELS.values():
        yield from map(_command, _capped([one for one in annotations if one.level == level]))
    yield from (f"::debug::{_data(config)}" for config in _configs(workflows))


class _Annotation(NamedTuple):
    level: str
    rule: str
    message: str
    file: str | None = None
    line: int | None = None


def _annotation(finding: Finding, base: Path) -> _Annotation:
    level, file = _GITHUB_LEVELS[finding.severity], _file(base, finding.path).as_posix()
    return _Annotation(level, finding.rule, _said(finding), file, finding.line)


def _capped(annotations: list[_Annotation]) -> list[_Annotation]:
    """Cut one level's annotations to GitHub's limit. The last one sums up the rest."""
    if len(annotations) <= _MOST_ANNOTATIONS:
        return annotations
    rest = annotations[_MOST_ANNOTATIONS - 1 :]
    counts = Counter(annotation.rule or "missing evidence" for annotation in rest)
    kinds = ", ".join(f"{count:,} {rule}" for rule, count in counts.most_common())
    message = f"{len(rest):,} more: {kinds}. `--format text` lists them all."
    return [*annotations[: _MOST_ANNOTATIONS - 1], _Annotation(rest[0].level, "", message)]


def _command(annotation: _Annotation) -> str:
    title = f"memclean {annotation.rule}".strip()
    named = {"file": annotation.file, "line": annotation.line, "title": title}
    properties = ",".join(f"{key}={_property(str(value))}" for key, value in named.items() if value)
    return f"::{annotation.level} {properties}::{_data(annotation.message)}"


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


def _file(base: Path, path: str) -> Path:
    """The path of an instruction file leads out of the store."""
    return Path(os.path.normpath(base / path))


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
    """The SARIF results. Kept findings are left out, as code scanning ignores a suppression."""
    base, request = _base(workflow), workflow.request
    for finding in workflow.audit.findings:
        state = "unchanged" if request.is_in_baseline(finding) else "new"
        yield _result(finding, base) | (
            {} if request.baseline is None else {"baselineState": state}
        )


def _result(finding: Finding, base: Path) -> Json:
    file = _file(base, concealed(finding.path))
    uri = file.as_uri() if file.is_absolute() else quote(file.as_posix(), errors="surrogateescape")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line or 1}}
    return {
        "ruleId": finding.rule,
        "level": _SARIF_LEVELS[finding.severity],
        "message": _message(_said(finding)),
        "locations": [{"physicalLocation": place}],
        # Code scanning reads only the first. Left to itself, it hashes the lines around the result.
        "partialFingerprints": {
            "primaryLocationLineHash": f"{short_digest(uri, finding.id)}:1",
            "memcleanFinding/v1": finding.id,
        },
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
