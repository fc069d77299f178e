import sys
from collections import Counter

import pytest

from memclean.model.finding import Finding, Severity
from scripts.evaluation import dates
from scripts.evaluation.__main__ import main
from scripts.evaluation.findings import Labelled, precision, sample_of
from tests.stores import write_tree


def warnings(rule, count, verdict="right"):
    findings = (Finding(rule, Severity.WARNING, f"{at}.md", "") for at in range(count))
    return [Labelled("store", finding, verdict) for finding in findings]


def test_no_rule_fills_the_sample():
    sample = sample_of(warnings("orphan", 90) + warnings("conflict", 5))
    assert Counter(one.finding.rule for one in sample) == {"orphan": 20, "conflict": 5}


def test_an_unlabelled_finding_is_not_right():
    table = str(precision(warnings("orphan", 3) + warnings("conflict", 1, "unlabelled")))
    assert "| The sample | 75% (3/4) | 1 |" in table
    assert "only 4 of 100" in table


def test_a_folder_without_stores_is_refused(tmp_path, monkeypatch, capsys):
    folder = write_tree(tmp_path / "stores", {"a.md": "A fact."})
    monkeypatch.setattr(sys, "argv", ["evaluation", str(folder)])
    with pytest.raises(SystemExit):
        main()
    assert "holds no store with notes" in capsys.readouterr().err


def test_the_tuning_dates_are_all_read_rightly():
    outcomes = list(dates.outcomes_in(dates.CASES / "blind_tuning.tsv"))
    assert outcomes
    assert [one for one in outcomes if one.warned != one.wanted] == []
