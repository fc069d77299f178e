"""Count the labels, and print them as Markdown tables."""

import csv
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from scripts.evaluation.cases import LEAD, REPAIR, Case, Report

Labels = Mapping[tuple[str, str], str]

_FINDING_VERDICTS = ("right", "trivial", "wrong", "unlabelled")
_REPAIR_VERDICTS = ("right", "wrong", "unlabelled")


def read_labels(table: Path) -> Labels:
    """Read the verdicts by store and id. Lines that open with # are comments."""
    try:
        lines = [line for line in table.read_text("utf-8-sig").splitlines() if line[:1] != "#"]
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        labels = {(row["store"], row["id"]): row["verdict"] for row in rows}
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"{table}: {error}") from None
    except KeyError as column:
        raise SystemExit(f"{table}: it has no column {column}") from None
    if unknown := set(labels.values()) - set(_FINDING_VERDICTS):
        raise SystemExit(f"{table}: {unknown.pop()!r} is not a verdict")
    return labels


def tables(reports: Sequence[Report], cases: Sequence[Case], labels: Labels) -> str:
    def table(heading: str, groups: Mapping[str, list[Case]], verdicts: Sequence[str]) -> str:
        rows = [[heading, "Read", *map(str.title, verdicts)], ["---"] * (2 + len(verdicts))]
        for name, group in groups.items():
            counts = Counter(labels.get(case.key, "unlabelled") for case in group)
            rows.append([name, str(len(group)), *(str(counts[verdict]) for verdict in verdicts)])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    findings = [case for case in cases if case.kind not in (LEAD, REPAIR)]
    leads = [case for case in cases if case.kind == LEAD]
    repairs = [case for case in cases if case.kind == REPAIR]
    totals = {"Criticals": [case for case in findings if case.kind == "critical"], "All": findings}
    notes = sum(report["store"]["notes"] for report in reports)
    info = Counter(f["rule"] for r in reports for f in r["findings"] if f["severity"] == "info")
    return "\n\n".join(
        [
            f"{len(reports)} stores, with {notes} notes.",
            table("Rule", _by_name(findings) | totals, _FINDING_VERDICTS),
            table("Lead", _by_name(leads) | {"All": leads}, _FINDING_VERDICTS),
            table("Mechanism", _by_name(repairs) | {"All": repairs}, _REPAIR_VERDICTS),
            "All info: " + ", ".join(f"{n} `{rule}`" for rule, n in info.most_common()),
        ]
    )


def _by_name(cases: Sequence[Case]) -> dict[str, list[Case]]:
    names = sorted({case.name for case in cases})
    return {f"`{name}`": [case for case in cases if case.name == name] for name in names}
