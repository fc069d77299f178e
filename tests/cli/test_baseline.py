import json
import shutil

import pytest

from tests.command import ROTTEN, memclean
from tests.stores import note, write_tree


@pytest.fixture
def store(tmp_path):
    """A rotten store, with a report that was made of it in another place."""
    original = write_tree(tmp_path / "there/memory", ROTTEN)
    (tmp_path / "baseline.json").write_text(memclean("audit", original, "--format", "json").out)
    return shutil.move(original, tmp_path / "memory")


def audit(store, *options):
    baseline = store.parent / "baseline.json"
    return memclean("audit", store, "--fail-on", "warning", "--baseline", baseline, *options)


def test_known_findings_are_listed_but_do_not_count(store):
    ran = audit(store)
    assert (memclean("audit", store).status, ran.status) == (1, 0)
    assert "old.md is not there" in ran.out
    assert "Not counted: 2 findings of the baseline. New: none." in ran.out


def test_a_new_finding_counts_and_is_named_in_every_format(store):
    write_tree(store, {"car.md": note("car", "Owns no car.")})
    ran = audit(store, "--format", "json")
    assert ran.status == 1
    assert [f["path"] for f in ran.json["findings"] if f["id"] in ran.json["new"]] == ["car.md"]
    assert "New: orphan in car.md." in audit(store).out
    assert audit(store, "--format", "github").out.count(" file=") == 1
    results = audit(store, "--format", "sarif").json["runs"][0]["results"]
    assert sorted(result["baselineState"] for result in results) == ["new", *["unchanged"] * 2]


def test_a_finding_that_has_grown_more_severe_is_new(store):
    file = store.parent / "baseline.json"
    report = json.loads(file.read_text())
    report["findings"][0]["severity"] = "info"
    file.write_text(json.dumps(report))
    assert audit(store).status == 1


@pytest.mark.parametrize(
    "text", [None, "", "[]", '{"schema": 1}', '{"schema": 1, "findings": [{}]}']
)
def test_a_baseline_that_cannot_be_read_blocks_the_run(store, text):
    file = store.parent / "baseline.json"
    file.unlink() if text is None else file.write_text(text)
    ran = audit(store)
    assert ran.status == 3
    assert "baseline.json" in ran.err
