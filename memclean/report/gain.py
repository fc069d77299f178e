"""Before and after, in the words that the header, the summary and the export share."""

from collections.abc import Sequence
from typing import NamedTuple

from memclean.model.finding import Finding, Severity
from memclean.workflow.gain import figures_of
from memclean.workflow.workflow import Workflow

_FINDINGS = {
    Severity.CRITICAL: "Critical findings",
    Severity.WARNING: "Warnings",
    Severity.INFO: "Info",
}
_TO_DO = {Severity.CRITICAL: "urgent", Severity.WARNING: "to fix", Severity.INFO: "to look at"}


class GainRow(NamedTuple):
    label: str
    before: str
    after: str


def gain_rows(workflow: Workflow) -> list[GainRow]:
    """Tokens first. A figure that was nothing and still is has no row."""
    before, after = both = figures_of(workflow.first_audit), figures_of(workflow.audit)
    counts = {
        "Notes": [figures.notes for figures in both],
        "Index lines": [figures.load.lines if figures.load else 0 for figures in both],
        "Entries that never load": [len(f.load.cut) if f.load else 0 for f in both],
        **{label: [f.findings[level] for f in both] for level, label in _FINDINGS.items()},
    }
    label = "Tokens in every conversation (estimate)"
    return [
        GainRow(label, f"~{before.tokens:,}", f"~{after.tokens:,}"),
        *(
            GainRow(name, f"{old:,}", f"{new:,}")
            for name, (old, new) in counts.items()
            if old or new
        ),
    ]


def to_do(findings: Sequence[Finding]) -> dict[Severity, str]:
    """What is left to do, as in "2 urgent" and "9 to fix"."""
    counts = {level: sum(finding.severity is level for finding in findings) for level in Severity}
    return {level: f"{count:,} {_TO_DO[level]}" for level, count in counts.items() if count}
