import json
import shutil
from pathlib import Path

import pytest

from memclean.history.history import History
from tests.command import ROTTEN, apply, memclean, report
from tests.stores import note, write_tree

NOTHING = {"added": [], "changed": [], "removed": []}


def saved(store):
    memclean("audit", store, "--save", "report.json")
    return json.loads(Path("report.json").read_text())


def paths(since):
    return {kind: since[kind] for kind in NOTHING}


def test_a_first_visit_has_none(store):
    assert report(store)["since"] is None
    assert apply("remove-link", store)["since"] is None


def test_every_format_says_what_others_did_since_a_saved_report(store):
    first = saved(store)
    write_tree(store, {"cat.md": note("cat"), "tea.md": note("tea", "Coffee."), ".lock": "1"})
    (store / "bike.md").unlink()
    expected = {"added": ["cat.md"], "changed": ["tea.md"], "removed": ["bike.md"]}
    assert first["since"] is None
    assert report(store)["since"] == {"snapshot": first["snapshot"], **expected}
    assert "  removed  bike.md" in memclean("audit", store).out
    assert "- Added: cat.md" in memclean("audit", store, "--format", "markdown").out
    assert paths(saved(store)["since"]) == expected
    assert paths(report(store)["since"]) == NOTHING


def test_a_repair_is_not_what_others_did_and_hides_none_of_it(store):
    saved(store)
    apply("remove-link", store)
    assert paths(report(store)["since"]) == NOTHING
    write_tree(store, {"cat.md": note("cat")})
    apply("add-to-index", store)
    assert paths(report(store)["since"]) == {**NOTHING, "added": ["cat.md"]}
    opened = memclean("--report", "report.json", "--format", "json").json
    assert paths(opened["since"]) == {**NOTHING, "added": ["cat.md"]}


@pytest.mark.parametrize("command", [("undo", "--yes"), ("audit",)])
def test_a_history_without_a_mark_counts_from_its_last_review(store, command):
    apply("remove-link", store)
    memclean(command[0], store, *command[1:])
    History(store).state.seen.unlink()
    write_tree(store, {"cat.md": note("cat")})
    assert paths(report(store)["since"]) == {**NOTHING, "added": ["cat.md"]}


def test_pruning_erases_the_old_text_that_waited(store):
    saved(store)
    write_tree(store, {"tea.md": note("tea", "Coffee.")})
    apply("remove-link", store)
    assert "tea.md" in History(store).state.seen.read_text()
    memclean("prune", store, "--yes")
    assert not History(store).state.seen.exists()
    assert report(store)["since"] is None


def test_a_damaged_mark_is_named_and_stops_no_audit(store):
    saved(store)
    History(store).state.seen.write_text("{")
    assert report(store)["outcome"] == "non-converged"
    assert "seen.json is damaged" in saved(store)["diagnostic"]


def test_a_store_put_back_as_it_was_has_no_changes(store):
    saved(store)
    shutil.rmtree(store)
    write_tree(store, ROTTEN)
    assert paths(report(store)["since"]) == NOTHING
