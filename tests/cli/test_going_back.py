import shutil

from tests.command import apply, memclean, report, store_for
from tests.stores import read_tree


def history(store):
    return memclean("history", store, "--format", "json").json


def test_undo_goes_back_group_by_group_to_the_same_bytes(store):
    states = [read_tree(store)]
    apply("remove-link", store)
    states.append(read_tree(store))
    apply("archive", store)
    for state in reversed(states):
        assert memclean("undo", store, "--yes").status == 0
        assert read_tree(store) == state
    ran = memclean("undo", store, "--yes")
    assert ran.status == 3
    assert "nothing to undo" in ran.err


def test_undo_previews_and_waits_for_a_yes(store):
    apply("remove-link", store)
    before = read_tree(store)
    ran = memclean("undo", store, answers="\n")
    assert "+- [Old](old.md)" in ran.out
    assert (ran.status, read_tree(store)) == (3, before)
    assert memclean("undo", store, answers="y\n").status == 0


def test_undo_keeps_a_line_written_since(store):
    apply("add-to-index", store)
    index = store / "MEMORY.md"
    index.write_text(index.read_text() + "- Standup is at nine.\n")
    memclean("undo", store, "--yes")
    assert "Standup" in index.read_text()
    assert "bike" not in index.read_text()


def test_history_shows_the_diff_that_was_applied(store):
    decision = apply("remove-link", store)["decisions"][0]
    assert history(store)["groups"][0]["changes"] == decision["changes"]
    assert "-- [Old](old.md)" in memclean("history", store).out
    assert "old.md" not in memclean("history", store, "--brief").out.replace("to old.md", "")


def test_a_restore_in_place_can_be_undone(store):
    first = read_tree(store)
    snapshot = apply("archive", store)["snapshot"]
    second = read_tree(store)
    assert memclean("restore", snapshot[:6], store, "--yes").status == 0
    assert read_tree(store) == first
    memclean("undo", store, "--yes")
    assert read_tree(store) == second


def test_a_snapshot_is_copied_out_even_when_its_store_is_gone(store, tmp_path):
    before = read_tree(store)
    snapshot = apply("remove-link", store)["snapshot"]
    shutil.rmtree(store)
    assert memclean("restore", snapshot, store, "--to", "copy").status == 0
    assert read_tree(tmp_path / "copy") == before
    assert memclean("restore", snapshot, store, "--to", "copy").status == 3


def test_a_project_whose_store_is_gone_is_told_the_way_back(tmp_path):
    store = store_for(tmp_path / "app")
    before = read_tree(store)
    snapshot = report(store, "--save", tmp_path / "report.json")["snapshot"]
    shutil.rmtree(store)
    assert "has a history of that folder" in memclean(tmp_path / "app").err
    store.mkdir()
    assert memclean("restore", snapshot, tmp_path / "app", "--yes").status == 0
    assert read_tree(store) == before


def test_prune_asks_and_then_drops(store):
    apply("remove-link", store)
    apply("archive", store)
    assert memclean("prune", store).status == 3
    newest = history(store)["snapshots"][-1:]
    assert memclean("prune", store, "--keep", 1, "--yes").status == 0
    assert history(store)["snapshots"] == newest


def test_a_repair_and_its_undo_need_no_git_program(store, monkeypatch):
    monkeypatch.setenv("PATH", "")
    before = read_tree(store)
    apply("archive", store)
    assert "Cycles to the office" in memclean("history", store).out
    assert memclean("undo", store, "--yes").status == 0
    assert read_tree(store) == before
