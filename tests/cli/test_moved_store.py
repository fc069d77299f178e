"""A store that is moved leaves a history at its old path."""

import shutil
from contextlib import closing
from itertools import count

import pytest
from dulwich.object_store import DiskObjectStore

from memclean.config.decisions_file import Decisions, read_decisions, write_decisions
from memclean.history.history import History
from memclean.model.group import Change, RepairGroup
from memclean.system.folders import state_folder, transcript_cache
from memclean.workflow.remembered import carry_over
from tests.command import findings, memclean
from tests.faults import checkpoint, no_waiting_for_the_disk, was_killed
from tests.stores import WRITTEN, indexed, note, read_tree, write_tree
from tests.workbench import Workbench

__all__ = ["no_waiting_for_the_disk"]

SECRET = "wK3vR9pQ7zXm"
FILES = indexed({"db.md": note("db", f"The staging password is {SECRET}.")})
CLEAN = {"db.md": note("db", "The staging password is in the vault.")}


@pytest.fixture
def old(tmp_path):
    bench = Workbench(tmp_path / "old", FILES)
    bench.apply({"tea.md": "Tea.\n"})
    return bench


@pytest.fixture
def new(old, tmp_path):
    return Workbench(old.root.rename(tmp_path / "new"))


def is_secret_stored():
    for objects in state_folder().glob("stores/*/snapshots.git/objects"):
        with closing(DiskObjectStore(objects)) as store:
            if any(SECRET.encode() in store.get_raw(one)[1] for one in store):
                return True
    return False


@pytest.mark.parametrize("leaves_link", [False, True])
def test_prune_erases_the_history_of_the_old_path_when_told_to(old, new, leaves_link):
    cache = transcript_cache(old.root)
    write_tree(cache.parent, {cache.name: "{}"})
    if leaves_link:
        old.root.symlink_to(new.root)
    write_tree(new.root, CLEAN)
    declined = memclean("prune", new.root, "--former-paths", answers="n\n")
    assert f"was at {old.root}:" in declined.out
    assert is_secret_stored()
    done = memclean("prune", new.root, "--former-paths", "--yes", "--format", "json").json
    assert (len(done["dropped"]), done["former_paths"]) == (1, [str(old.root)])
    assert not is_secret_stored()
    assert not cache.exists()


def test_prune_only_names_the_history_of_a_path_that_may_be_an_unmounted_copy(old, new):
    new.take()
    done = memclean("prune", new.root, "--yes", "--format", "json")
    assert (len(done.json["dropped"]), done.json["unpruned_paths"]) == (1, [str(old.root)])
    assert "still holds the old text" in done.err
    assert len(old.history.snapshots()) == len(old.history.entries()) == 1
    assert memclean("prune", old.root, "--yes").status == 0
    assert not is_secret_stored()


def test_keep_counts_the_snapshots_of_both_paths(old, new):
    new.take()
    assert new.history.prune(2, new.history.former()) == []
    [dropped] = new.history.prune(1, new.history.former())
    assert dropped.reason == "before: Tidy up"
    assert (len(new.history.snapshots()), old.history.snapshots()) == (1, [])


def test_a_store_that_was_rewritten_since_the_move_is_still_known(old, new):
    new.apply({"db.md": None, "MEMORY.md": "Nothing.\n"})
    assert [former.root for former in new.history.former()] == [old.root]


def test_the_history_of_a_store_that_is_still_there_is_left_alone(old, tmp_path):
    copy = shutil.copytree(old.root, tmp_path / "copy")
    assert "Dropped 0 snapshots" in memclean("prune", copy, "--former-paths", "--yes").out
    assert memclean("history", copy, "--carry-over").status == 3
    assert len(old.history.snapshots()) == 1


def test_the_history_of_another_store_that_is_gone_is_left_alone(old, new, tmp_path):
    files = {
        "MEMORY.md": "- [Database](db.md) — which one\n",
        "db.md": note("db", "Postgres holds the orders.", description="The database"),
    }
    assert History(write_tree(tmp_path / "other", files)).former() == []


def test_carrying_over_brings_back_undo_and_the_decisions(old, new):
    write_decisions(old.history.folder, Decisions(pins={"db.md"}))
    assert f"applied at {old.root}" in memclean("undo", new.root, "--yes").err
    assert f"was at {old.root}" in memclean("history", new.root).out
    new.apply({"bike.md": "Bike.\n"})
    listed = memclean("history", new.root, "--carry-over", "--format", "json").json
    assert (len(listed["groups"]), listed["former_paths"]) == (2, [])
    assert not old.history.folder.exists()
    assert read_decisions(new.history.folder).pins == {"db.md"}
    new.undo()
    new.undo()
    assert read_tree(new.root) == {path: text.encode() for path, text in FILES.items()}


def test_a_group_that_was_interrupted_before_the_move_is_recovered(old, tmp_path):
    before, group = old.state(), old.group({"tea.md": "Green tea.\n", "bike.md": "Bike.\n"})
    rewind = checkpoint(old.root, tmp_path / "start")
    for number in count(1):
        rewind()
        assert was_killed(number, lambda: old.attempt(group))
        if (old.root / "bike.md").exists():
            break
    new = Workbench(old.root.rename(tmp_path / "new"))
    assert "--carry-over" in memclean("prune", new.root, "--former-paths", "--yes").err
    assert "Recovered" in memclean("history", new.root, "--carry-over").out
    assert new.state() == before


def test_kill_9_at_any_step_of_carrying_over_loses_no_group(new, tmp_path):
    def carry():
        for former in new.history.former():
            carry_over(new.history, former)

    rewind = checkpoint(new.root, tmp_path / "start")
    for number in count(1):
        rewind()
        if not was_killed(number, carry):
            break
        carry()
        assert [change.path for change in new.plan_undo().changes] == ["tea.md"]
        assert len(new.history.entries()) == 1
        new.history.prune(0, new.history.former())
        assert not is_secret_stored()
    assert number > 10


def test_a_note_that_was_adopted_with_other_links_is_not_offered_again(tmp_path):
    source = write_tree(tmp_path / "source", {"b.md": note("b", "See [a](a.md).")})
    live = Workbench(tmp_path / "live", FILES)
    assert findings("stranded-store", live.root, "--adopt-from", source)
    copy = Change("b-2.md", None, note("b", "See [a](a-2.md).").encode(), mtime=WRITTEN.timestamp())
    live.apply(RepairGroup("id", "adopt", f"Adopt 1 note from {source}", (copy,)))
    live.apply({"b-2.md": None})
    assert not findings("stranded-store", live.root, "--adopt-from", source)
