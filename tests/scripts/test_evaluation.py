import sys
from collections import Counter

import pytest

from scripts.evaluation.__main__ import main
from scripts.evaluation.cases import cases_in, report_on
from tests.stores import indexed, note, write_tree

HEADER = "store\tid\tverdict\n"


def orphans(folder, count):
    notes = {f"berth{n}.md": note(f"Berth {n}", f"word{n}a word{n}b.") for n in range(count)}
    return write_tree(folder / "harbour", {**indexed({"tides.md": note("Tides")}), **notes})


def evaluate(monkeypatch, store, labels, *options):
    table = store.parent / "labels.tsv"
    table.write_text(labels)
    monkeypatch.setattr(sys, "argv", ["evaluation", str(store), "--labels", str(table), *options])
    main()


def test_every_warning_is_a_case_but_only_twenty_repairs_of_a_mechanism(tmp_path):
    cases = cases_in([report_on(orphans(tmp_path, 25), "2026-09-15")])
    counts = Counter(case.name for case in cases)
    assert (counts["orphan"], counts["archive"]) == (25, 20)


def test_labels_are_counted_and_the_sheet_has_the_rest(tmp_path, monkeypatch, capsys):
    store = orphans(tmp_path, 3)
    right, trivial, rest = (
        c for c in cases_in([report_on(store, "2026-09-15")]) if c.kind == "warning"
    )
    labels = f"{HEADER}harbour\t{right.id}\tright\nharbour\t{trivial.id}\ttrivial\n"
    evaluate(monkeypatch, store, labels)
    assert "| `orphan` | 3 | 1 | 1 | 0 | 1 |" in capsys.readouterr().out
    evaluate(monkeypatch, store, labels, "--sheet")
    sheet = capsys.readouterr().out
    assert rest.id in sheet
    assert right.id not in sheet


@pytest.mark.parametrize(
    ("labels", "cause"), [("store\tid\na\tb\n", "no column"), (f"{HEADER}a\tb\tfine\n", "verdict")]
)
def test_bad_labels_are_refused(tmp_path, monkeypatch, labels, cause):
    with pytest.raises(SystemExit, match=rf"labels\.tsv: .*{cause}"):
        evaluate(monkeypatch, orphans(tmp_path, 1), labels)


def test_a_store_that_cannot_be_audited_is_named(tmp_path):
    with pytest.raises(SystemExit, match="nowhere"):
        report_on(tmp_path / "nowhere", "2026-09-15")
