import sys

import pytest

from scripts.evaluation.topics import main
from tests.stores import indexed, note, write_tree


def evaluate(tmp_path, monkeypatch, table):
    bodies = {"a": "Invoices round to cents.", "b": "Whole cents: invoice rounding.", "c": "Tea."}
    store = write_tree(
        tmp_path / "shop", indexed({f"{n}.md": note(n, b) for n, b in bodies.items()})
    )
    (tmp_path / "pairs.tsv").write_text(table)
    monkeypatch.setattr(sys, "argv", ["topics", str(tmp_path / "pairs.tsv"), str(store)])
    main()


def test_counts_the_pairs_that_are_brought_together(tmp_path, monkeypatch, capsys):
    rows = ["store file_a file_b label", "shop a.md b.md overlap", "shop a.md c.md duplicate"]
    evaluate(tmp_path, monkeypatch, "\n".join(rows).replace(" ", "\t"))
    assert "| As shipped | 33.3 | 2.0 | 1 of 2 | 0 of 0 |" in capsys.readouterr().out


def test_a_table_without_its_columns_is_refused(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match=r"pairs\.tsv: each row needs"):
        evaluate(tmp_path, monkeypatch, "a\tb\n1\t2\n")
