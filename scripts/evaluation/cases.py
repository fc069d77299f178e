"""What a reader is asked to label: every critical and warning, and samples of the rest."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from memclean.model.snapshot import short_digest
from memclean.system.folders import home_variables

MOST_OF_A_KIND = 20
REPAIR, LEAD = "repair", "info"
READ_LEADS = ("overlap", "path-gone", "retired", "status-old", "symbol-gone")

Report = dict[str, Any]


class Case(NamedTuple):
    store: str
    id: str
    kind: str
    """A severity, or `REPAIR`."""
    name: str
    """The rule or the mechanism."""
    text: str

    @property
    def key(self) -> tuple[str, str]:
        return self.store, self.id


def report_on(store: Path, now: str) -> Report:
    """Audit the store as a person would, but from an empty home folder."""
    command = [sys.executable, "-m", "memclean", "audit", str(store), "--now", now]
    with TemporaryDirectory() as home:
        inherited = {
            name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ
        }
        done = subprocess.run(
            [*command, "--no-sessions", "--format", "json"],
            env={**inherited, **home_variables(Path(home))},
            capture_output=True,
            check=False,
        )
    report: Report = json.loads(done.stdout or "{}")
    if report.get("outcome", "blocked") == "blocked":
        raise SystemExit(f"{store}: {report.get('diagnostic') or done.stderr.decode()}")
    return report


def cases_in(reports: Sequence[Report]) -> list[Case]:
    findings = [case for report in reports for case in _findings(report)]
    leads = [case for case in findings if case.kind == LEAD]
    repairs = [case for report in reports for case in _repairs(report)]
    return [*(case for case in findings if case.kind != LEAD), *_sample(leads), *_sample(repairs)]


def sheet(cases: Sequence[Case]) -> str:
    return "\n\n".join(f"## {c.store} {c.id} {c.kind} {c.name}\n{c.text}" for c in cases)


def _findings(report: Report) -> Iterator[Case]:
    for finding in report["findings"]:
        if finding["severity"] != LEAD or finding["rule"] in READ_LEADS:
            lines = [
                _said(finding),
                *finding["related"],
                *(f"  {clue['text']}" for clue in finding["evidence"]),
            ]
            names = finding["id"], finding["severity"], finding["rule"]
            yield Case(_name(report), *names, "\n".join(lines))


def _repairs(report: Report) -> Iterator[Case]:
    findings = {finding["id"]: finding for finding in report["findings"]}
    for group in report["groups"]:
        reasons = [f"for {_said(findings[id])}" for id in group["findings"]]
        diffs = [change["diff"] for change in group["changes"]]
        text = "\n".join([group["title"], *reasons, *group["remarks"], *diffs])
        yield Case(_name(report), group["id"], REPAIR, group["mechanism"], text)


def _sample(cases: Sequence[Case]) -> list[Case]:
    """Draw in the order of a hash, so that a new case does not reshuffle the others."""
    drawn: Counter[str] = Counter()
    sample = []
    for case in sorted(cases, key=lambda case: (case.name, short_digest(*case.key))):
        drawn[case.name] += 1
        if drawn[case.name] <= MOST_OF_A_KIND:
            sample.append(case)
    return sample


def _said(finding: Report) -> str:
    place = finding["path"] + (f":{finding['line']}" if finding["line"] else "")
    return f"{place}: {finding['message']}"


def _name(report: Report) -> str:
    return Path(report["store"]["project"] or report["store"]["path"]).name
