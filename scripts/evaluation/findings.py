"""How many findings real stores get, and how many of them are right."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from memclean.audit.run import run_audit
from memclean.layouts.notes.layout import NOTES
from memclean.model.finding import Finding, Severity
from memclean.model.snapshot import short_digest
from memclean.rules.pairs import PAIR_RULES
from memclean.store.store import Store
from scripts.evaluation.figures import Section, mistakes, share
from scripts.evaluation.stores import rows_in

LABELS = Path(__file__).with_name("finding_labels.tsv")
SAMPLE, MOST_PER_RULE = 100, 20
_SEED = "1"


class Labelled(NamedTuple):
    store: str
    finding: Finding
    verdict: str
    """One of "right", "wrong" and "unlabelled"."""

    def __str__(self) -> str:
        finding = self.finding
        return f"{self.verdict}: {self.store} {finding.rule} {finding.path} {finding.id}"


def labelled_findings(stores: Mapping[str, Store]) -> Iterator[Labelled]:
    rows = rows_in(LABELS, "store", "id", "verdict")
    verdicts = {(store, finding_id): verdict for store, finding_id, verdict in rows}
    for name, store in stores.items():
        audit = run_audit(store, NOTES)
        if audit.failure:
            raise SystemExit(f"{name}: {audit.failure}")
        for finding in audit.findings:
            yield Labelled(name, finding, verdicts.get((name, finding.id), "unlabelled"))


def sample_of(findings: Sequence[Labelled]) -> list[Labelled]:
    """Shuffled by a seeded hash, so that a new finding does not reshuffle the others."""
    drawn: Counter[str] = Counter()
    sample = []
    for one in sorted(findings, key=lambda one: short_digest(_SEED, one.store, one.finding.id)):
        drawn[one.finding.rule] += 1
        if drawn[one.finding.rule] <= MOST_PER_RULE:
            sample.append(one)
    return sample[:SAMPLE]


def sections(stores: Mapping[str, Store]) -> list[Section]:
    findings = list(labelled_findings(stores))
    serious = [one for one in findings if one.finding.severity is not Severity.INFO]
    pair_rules = {rule.name for rule in PAIR_RULES}
    pairs = sum(len(one.finding.related) for one in findings if one.finding.rule in pair_rules)
    notes = sum(len(store.memories) for store in stores.values())
    counts = {"Criticals and warnings": len(serious), "Listed pairs": pairs}
    volume = Section(
        f"Findings in {len(stores)} stores, with {notes} notes",
        ("Findings", "In all", "Per 100 notes"),
        [(name, count, f"{100 * count / notes:.1f}") for name, count in counts.items()],
    )
    return [volume, precision(serious)]


def precision(serious: Sequence[Labelled]) -> Section:
    sample = sample_of(serious)
    groups = {
        "The sample": sample,
        "Every critical": [one for one in serious if one.finding.severity is Severity.CRITICAL],
        "Every critical and warning": serious,
    }
    for rule in sorted({one.finding.rule for one in serious}):
        groups[f"`{rule}`"] = [one for one in serious if one.finding.rule == rule]
    remarks = mistakes("these stores", (str(one) for one in serious if one.verdict != "right"))
    if len(sample) < SAMPLE:
        limit = f"With at most {MOST_PER_RULE} from a rule"
        remarks.insert(0, f"{limit}, only {len(sample)} of {SAMPLE} could be drawn.")
    rows = [
        (
            name,
            share(one.verdict == "right" for one in group),
            sum(one.verdict == "unlabelled" for one in group),
        )
        for name, group in groups.items()
    ]
    return Section("Precision", ("Findings", "Right", "Unlabelled, so not right"), rows, remarks)
