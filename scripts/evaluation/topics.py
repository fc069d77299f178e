"""Measure how many labelled pairs of notes the topics, duplicates and conflicts bring together."""

import argparse
import csv
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple

from memclean.audit.run import Audit
from memclean.model.errors import Blocked
from memclean.rules.duplicates.topics import Tuning, groups_of
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow

Pairs = list[tuple[set[str], bool]]
"""The paths of two notes, and whether they belong together."""

_TUNINGS = [
    Tuning(*values) for values in product((0.12, 0.15, 0.2), (0.07, 0.1, 0.15), (1, 1.2, 1.4))
]


class Score(NamedTuple):
    notes: int
    findings: int
    members: int
    true_pairs: int
    true_found: int
    distinct_pairs: int
    distinct_found: int


def read_pairs(table: Path) -> dict[str, Pairs]:
    """By the name of the store's folder. Any label but `distinct` marks a true pair."""
    pairs: dict[str, Pairs] = {}
    try:
        lines = table.read_text("utf-8-sig").splitlines()
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            pair = {row["file_a"], row["file_b"]}, row["label"].strip().lower() != "distinct"
            pairs.setdefault(row["store"], []).append(pair)
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"{table}: {error}") from None
    except (KeyError, AttributeError):
        raise SystemExit(f"{table}: each row needs store, file_a, file_b and label") from None
    return pairs


def score(audit: Audit, pairs: Pairs, tuning: Tuning) -> Score:
    """Pairs that are not both live notes, such as archived ones, are not counted."""
    sets = [{member.document.path for member in group} for group in groups_of(audit.store, tuning)]
    proved = (f for f in audit.findings if f.rule in ("conflict", "near-duplicate"))
    sets += [{finding.path, *finding.related} for finding in proved]
    notes = {note.path for note in audit.store.memories}
    found: dict[bool, list[bool]] = {True: [], False: []}
    for both, is_true in pairs:
        if both <= notes:
            found[is_true].append(any(both <= paths for paths in sets))
    counts = (count(found[is_true]) for is_true in (True, False) for count in (len, sum))
    return Score(len(notes), len(sets), sum(map(len, sets)), *counts)


def left_out(scores: Mapping[Tuning, list[Score]]) -> Iterable[Score]:
    """Each store's score under the tuning that does best on all the others."""
    for at in range(len(scores[Tuning()])):
        others = {tuning: total(some[:at] + some[at + 1 :]) for tuning, some in scores.items()}
        yield scores[max(others, key=lambda t: (others[t].true_found, -others[t].members))][at]


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip([0] * len(Score._fields), *scores, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.evaluation.topics", description=__doc__)
    parser.add_argument("pairs", type=Path, help="a table of store, file_a, file_b and label")
    parser.add_argument("stores", type=Path, nargs="+", metavar="STORE")
    arguments = parser.parse_args()
    pairs = read_pairs(arguments.pairs)
    scores: dict[Tuning, list[Score]] = {tuning: [] for tuning in (Tuning(), *_TUNINGS)}
    for store in arguments.stores:
        try:
            audit = Workflow(Request(str(store), no_sessions=True), may_write=False).audit
        except Blocked as error:
            raise SystemExit(f"{store}: {error}") from None
        for tuning, some in scores.items():
            some.append(score(audit, pairs.get(store.name, []), tuning))
    rows = {
        "As shipped": total(scores[Tuning()]),
        "Each store left out": total(left_out(scores)),
        "Worst tuning tried": min(map(total, scores.values()), key=lambda s: s.true_found),
    }
    print("| | Findings per 100 notes | Notes in each | True pairs | Distinct pairs |")
    print("|---|---|---|---|---|")
    for name, s in rows.items():
        print(
            f"| {name} | {100 * s.findings / (s.notes or 1):.1f} "
            f"| {s.members / (s.findings or 1):.1f} | {s.true_found} of {s.true_pairs} "
            f"| {s.distinct_found} of {s.distinct_pairs} |"
        )


if __name__ == "__main__":
    main()
