"""Duplicates and conflicts: labelled pairs of real notes, and written ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, cycle
from pathlib import Path
from typing import NamedTuple

from memclean.model.snapshot import Snapshot
from memclean.rules.pairs import PAIR_RULES
from memclean.store.store import Store
from scripts.evaluation.figures import Section, Share, mistakes, share
from scripts.evaluation.stores import Files, note_file, rows_in, store_of

CASES = Path(__file__).with_name("pair_cases")
_RULE_FOR = {"duplicate": "near-duplicate", "conflict": "conflict"}
_COLUMNS = (
    "Pairs",
    "Cases",
    "Duplicates and conflicts listed",
    "Duplicates called so",
    "Conflicts called so",
    "Warnings right",
)


class Verdict(NamedTuple):
    name: str
    label: str
    rule: str | None
    """The rule that listed the pair."""

    @property
    def is_wrong(self) -> bool:
        warning = self.rule if self.rule in _RULE_FOR.values() else None
        return warning != _RULE_FOR.get(self.label)


def _cases_in(path: Path) -> Iterator[tuple[str, Files]]:
    for block in path.read_text("utf-8").split("\n== ")[1:]:
        label, _, notes = block.partition("\n")
        left, right = map(_note, notes.split("\n--\n"))
        yield label, {**left, **right}


def _note(written: str) -> Files:
    first, _, body = written.partition("\n")
    name, _, description = first.partition(": ")
    return note_file(name, description, "project", body)


def _listed_pairs(store: Store) -> dict[frozenset[str], str]:
    findings = [finding for rule in PAIR_RULES for finding in rule.check(store)]
    return {
        frozenset(pair): finding.rule
        for finding in reversed(findings)
        for pair in combinations([finding.path, *finding.related], 2)
    }


def judge_cases(path: Path, hosts: Sequence[Store]) -> Iterator[Verdict]:
    """Each written pair is put into the next of the `hosts`."""
    for (label, files), host in zip(_cases_in(path), cycle(hosts)):
        store = host.revised(snapshot=Snapshot({**host.snapshot.files, **files}))
        yield Verdict(" ".join(files), label, _listed_pairs(store).get(frozenset(files)))


def judge_stores(stores: Mapping[str, Store], tables: Iterable[Path]) -> Iterator[Verdict]:
    """Every listed pair, and every labelled pair of notes. Archived notes are not compared."""
    labels = {
        (store, frozenset(pair)): label.replace("contradiction", "conflict")
        for table in tables
        for store, *pair, label in rows_in(table, "store", "file_a", "file_b", "label")
    }
    for name, store in stores.items():
        listed = _listed_pairs(store)
        notes = {note.path for note in store.memories}
        labelled = [pair for owner, pair in labels if owner == name and pair <= notes]
        for pair in dict.fromkeys([*listed, *labelled]):
            label = labels.get((name, pair), "unlabelled")
            yield Verdict(" ".join([name, *sorted(pair)]), label, listed.get(pair))


def _figures(verdicts: Sequence[Verdict]) -> list[int | Share]:
    """A warning without a label counts as wrong."""
    return [
        sum(v.label != "unlabelled" for v in verdicts),
        share(v.rule is not None for v in verdicts if v.label in _RULE_FOR),
        *(share(not v.is_wrong for v in verdicts if v.label == label) for label in _RULE_FOR),
        share(not v.is_wrong for v in verdicts if v.rule in _RULE_FOR.values()),
    ]


def section(stores: Mapping[str, Store], labels: Sequence[Path], errors: str | None) -> Section:
    sets = {"real": list(judge_stores(stores, [CASES / "real.tsv", *labels]))}
    for path in sorted(CASES.glob("*.txt")):
        sets[f"{path.stem}, alone"] = list(judge_cases(path, [store_of({})]))
        sets[f"{path.stem}, in real stores"] = list(judge_cases(path, [*stores.values()]))
    remarks = [
        remark
        for name, verdicts in sets.items()
        if name.partition(",")[0] == errors
        for remark in mistakes(
            name, (f"{v.label} as {v.rule}: {v.name}" for v in verdicts if v.is_wrong)
        )
    ]
    rows = [(name, *_figures(verdicts)) for name, verdicts in sets.items()]
    return Section("Duplicates and conflicts", _COLUMNS, rows, remarks)
