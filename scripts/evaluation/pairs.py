"""Measure the pair rules: python -m scripts.evaluation.pairs STORES [--labels MORE.tsv]

STORES is a folder of real stores. All labels are model-labelled.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import combinations, cycle
from pathlib import Path
from typing import NamedTuple

from memclean.layouts.notes import NOTES
from memclean.model.finding import Finding
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.rules.pairs import PAIR_RULES
from memclean.sources.folder import read_folder
from memclean.store.store import Store

HERE = Path(__file__).parent / "pair_cases"
RULE_FOR = {"duplicate": "near-duplicate", "conflict": "conflict"}
NOW = datetime(2026, 9, 15, tzinfo=UTC)

Files = Mapping[str, StoreFile]


class Case(NamedTuple):
    label: str
    files: Files


class Verdict(NamedTuple):
    name: str
    label: str | None
    rule: str | None
    """The rule that listed the pair."""


def read_cases(name: str) -> Iterator[Case]:
    for block in (HERE / f"{name}.txt").read_text("utf-8").split("\n== ")[1:]:
        label, _, notes = block.partition("\n")
        yield Case(label, dict(map(_note, notes.split("\n--\n"))))


def _note(written: str) -> tuple[str, StoreFile]:
    first, _, body = written.partition("\n")
    name, _, description = first.partition(": ")
    text = f"---\nname: {name}\ndescription: {description}\ntype: project\n---\n{body.strip()}\n"
    return f"{name}.md", StoreFile(text.encode())


def read_labels(paths: Iterable[Path]) -> dict[tuple[str, frozenset[str]], str]:
    """From tables with the columns store, file_a, file_b and label. A later table wins."""
    return {
        (row["store"], frozenset([row["file_a"], row["file_b"]])): row["label"].replace(
            "contradiction", "conflict"
        )
        for path in paths
        for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t")
    }


def store_of(files: Files) -> Store:
    return Store(Snapshot(files), NOW, NOTES.classify)


def pair_findings(store: Store) -> list[Finding]:
    return [finding for rule in PAIR_RULES for finding in rule.check(store)]


def listed_pairs(store: Store) -> dict[frozenset[str], str]:
    return {
        frozenset(pair): finding.rule
        for finding in reversed(pair_findings(store))
        for pair in combinations([finding.path, *finding.related], 2)
    }


def judge_cases(name: str, hosts: Sequence[Store]) -> Iterator[Verdict]:
    """Each written pair is put into the next of the `hosts`."""
    for case, host in zip(read_cases(name), cycle(hosts)):
        store = host.revised(snapshot=Snapshot({**host.snapshot.files, **case.files}))
        rule = listed_pairs(store).get(frozenset(case.files))
        yield Verdict(" ".join(case.files), case.label, rule)


def judge_stores(stores: Mapping[str, Store], tables: Iterable[Path]) -> Iterator[Verdict]:
    """Every listed pair, and every labelled pair of notes. Archived notes are not compared."""
    labels = read_labels(tables)
    for name, store in stores.items():
        listed = listed_pairs(store)
        notes = {note.path for note in store.memories}
        labelled = [pair for owner, pair in labels if owner == name and pair <= notes]
        for pair in dict.fromkeys([*listed, *labelled]):
            title = " ".join([name, *sorted(pair)])
            yield Verdict(title, labels.get((name, pair)), listed.get(pair))


def summary(verdicts: Iterable[Verdict]) -> str:
    """A warning without a label counts as wrong."""
    tally: Counter[str] = Counter()
    for _, label, rule in verdicts:
        is_right = rule is not None and rule == RULE_FOR.get(label or "")
        tally["true"] += label in RULE_FOR
        tally["listed"] += label in RULE_FOR and rule is not None
        tally["warnings"] += rule in RULE_FOR.values()
        tally["right"] += is_right
    return (
        f"{tally['listed']} of {tally['true']} duplicate or conflicting pairs listed; "
        f"{tally['right']} of {tally['warnings']} warnings right"
    )


def read_stores(folder: Path) -> dict[str, Store]:
    roots = sorted(path for path in folder.iterdir() if path.is_dir())
    return {root.name: store_of(read_folder(root, NOTES.scope).files) for root in roots}


def measure(folder: Path, more_labels: Sequence[Path] = ()) -> dict[str, str]:
    """Each figure, by what it measures."""
    stores = read_stores(folder)
    notes = sum(len(store.memories) for store in stores.values())
    if not notes:
        raise SystemExit(f"{folder} holds no store with notes")
    real = list(judge_stores(stores, [HERE / "real.tsv", *more_labels]))
    listed = sum(verdict.rule is not None for verdict in real)
    figures = {
        "Real stores": summary(real),
        "Pairs listed": f"{100 * listed / notes:.1f} per 100 notes ({listed} for {notes})",
    }
    for name, title in (("tuning", "Written, tuned on"), ("held_out", "Written, kept aside")):
        figures[f"{title}, alone"] = summary(judge_cases(name, [store_of({})]))
        figures[f"{title}, in a real store"] = summary(judge_cases(name, [*stores.values()]))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", type=Path)
    parser.add_argument("--labels", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    if not arguments.stores.is_dir():
        parser.error(f"{arguments.stores} is not a folder")
    for title, figure in measure(arguments.stores, arguments.labels).items():
        print(f"{title}: {figure}")


if __name__ == "__main__":
    main()
