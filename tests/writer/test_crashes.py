"""Fail, and kill a real process at, every file-changing step in turn."""

import errno
import os
import signal
from itertools import count
from pathlib import Path

import pytest
from msgspec import Struct

from memclean.model.errors import Blocked
from memclean.writer.writer import Applied, Failed
from tests.faults import at_step, checkpoint, failing, synced_inode, was_killed, watching
from tests.platforms import posix_only
from tests.workbench import Workbench

FILES = {"MEMORY.md": "- a\r\n- b\r\n", "a.md": "A", "b.md": "B"}
# One of each: an edit, a removal, and a new file in a new folder.
ARCHIVE = {"MEMORY.md": "- b\r\n", "a.md": None, "archive/a.md": "A"}


class Trial(Struct):
    bench: Workbench
    group: object
    rewind: object
    before: dict
    after: dict
    steps: list
    earlier_entries: int

    def run(self):
        return self.bench.attempt(self.group)

    def settle(self):
        """Recover, as the next run would. The store must then be wholly before or after."""
        is_interrupted = self.bench.writer.unfinished() is not None
        assert bool(self.bench.writer.recover()) == is_interrupted
        is_applied = len(self.bench.history.entries()) > self.earlier_entries
        assert self.bench.state() == (self.after if is_applied else self.before)
        assert self.bench.writer.unfinished() is None
        return is_applied

    def kill_before_commit(self):
        """Every file is switched, and the history does not list the group yet."""
        commit = len(self.steps) - self.steps[::-1].index("replace")
        self.rewind()
        assert was_killed(commit, self.run)
        assert self.after.items() <= self.bench.state().items()
        assert len(self.bench.history.entries()) == self.earlier_entries
        return commit


def trial_of(kind, tmp_path):
    bench = Workbench(tmp_path / "store", FILES)
    (bench.root / "MEMORY.md").chmod(0o600)
    if kind == "undo":
        bench.apply(ARCHIVE)
    bench.take()
    group = bench.plan_undo() if kind == "undo" else bench.group(ARCHIVE)
    before, entries = bench.state(), len(bench.history.entries())
    rewind = checkpoint(bench.root, tmp_path / "start")
    steps = []
    with watching(lambda name, _: steps.append(name)):
        bench.apply(group)
    assert {"link", "rename", "replace", "unlink", "fsync"} <= set(steps)
    return Trial(bench, group, rewind, before, bench.state(), steps, entries)


@pytest.fixture(params=["group", "undo"])
def trial(request, tmp_path):
    return trial_of(request.param, tmp_path)


@pytest.fixture
def group_trial(tmp_path):
    return trial_of("group", tmp_path)


def each_step(trial, start=1):
    for number in range(start, len(trial.steps) + 1):
        trial.rewind()
        yield number


def test_every_file_and_folder_is_synced_before_the_commit(tmp_path):
    bench = Workbench(tmp_path / "store", FILES)
    synced, at_each_rename = set(), []

    def on_step(name, arguments):
        if inode := synced_inode(name, arguments):
            synced.add(inode)
        elif name in ("link", "rename", "replace"):
            at_each_rename.append(set(synced))
            synced.difference_update(Path(path).parent.stat().st_ino for path in arguments)

    with watching(on_step):
        bench.apply(ARCHIVE)
    written = [bench.root / path for path in ("", "archive", "MEMORY.md", "archive/a.md")]
    written += [bench.history.folder, bench.history.folder / "history.json"]
    assert {path.stat().st_ino for path in written} <= at_each_rename[-1]


def test_a_full_disk_at_any_step(trial):
    endings = set()
    for number in each_step(trial):
        with at_step(number, failing(errno.ENOSPC)):
            try:
                result = trial.run()
            except Blocked as blocked:
                result = blocked
        if isinstance(result, Failed):
            assert "No space left on device" in result.reason
            assert (result.attempted, result.uncertain) == (tuple(trial.group.paths), ())
        if not isinstance(result, Applied):
            assert trial.bench.state() == trial.before
        assert trial.settle() == isinstance(result, Applied)
        endings.add(type(result))
    assert endings == {Blocked, Failed, Applied}


def test_a_disk_that_refuses_every_write_from_any_step_on(group_trial):
    trial, named = group_trial, set()
    for number in each_step(trial, start=trial.steps.index("link")):
        with at_step(number, failing(errno.EACCES), lasting=True):
            result = trial.run()
        if isinstance(result, Failed):
            state = trial.bench.state()
            changed = {path for path in ARCHIVE if state.get(path) != trial.before.get(path)}
            assert changed <= set(result.uncertain)
            assert all(path in result.reason for path in changed)
            named |= changed
        assert trial.settle() == isinstance(result, Applied)
    assert named == set(ARCHIVE)


def test_kill_9_at_any_step(trial):
    endings = set()
    for number in each_step(trial):
        assert was_killed(number, trial.run)
        endings.add(trial.settle())
        trial.bench.history.prepare()
        assert not list(trial.bench.history.folder.glob("*.tmp"))
    assert endings == {False, True}


def test_kill_9_at_any_step_without_hard_links(tmp_path, monkeypatch):
    trial = trial_of("group", tmp_path)

    def unsupported(*_, **__):
        # The last is Windows' number for it.
        raise OSError(errno.EPERM, "Not supported", None, 1)

    monkeypatch.setattr(os, "link", unsupported)
    for number in count(trial.steps.index("link")):
        trial.rewind()
        if not was_killed(number, trial.run):
            break
        trial.settle()
    assert trial.bench.state() == trial.after


def test_kill_9_at_any_step_of_the_first_snapshot(tmp_path):
    bench = Workbench(tmp_path / "store", FILES)
    rewind = checkpoint(bench.root, tmp_path / "start")
    for number in count(1):
        rewind()
        if not was_killed(number, bench.take):
            break
        assert bench.history.read(bench.take().id) == bench.read()
    assert number > 10


@posix_only
@pytest.mark.parametrize("by", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_ctrl_c_and_a_closed_terminal_wait_for_the_group(group_trial, by):
    group_trial.rewind()
    assert was_killed(group_trial.steps.index("rename") + 1, group_trial.run, signal.Signals[by])
    assert group_trial.bench.state() == group_trial.after
    assert group_trial.bench.writer.unfinished() is None


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("fault", ["kill", "error"])
def test_a_fault_at_any_step_of_the_recovery(trial, tmp_path, fault, is_committed):
    commit = trial.kill_before_commit()
    if is_committed:
        trial.rewind()
        assert was_killed(commit + 1, trial.run)
    for _ in each_faulty_recovery(trial, tmp_path, fault):
        assert trial.settle() == is_committed


def test_recovery_keeps_a_line_written_after_the_crash_wherever_it_is_killed(group_trial, tmp_path):
    group_trial.kill_before_commit()
    group_trial.bench.append("MEMORY.md", "- c\r\n")
    mode, _ = group_trial.before["MEMORY.md"]
    group_trial.before["MEMORY.md"] = (mode, b"- a\r\n- b\r\n- c\r\n")
    for _ in each_faulty_recovery(group_trial, tmp_path, "kill"):
        assert not group_trial.settle()


def test_files_come_back_from_the_snapshot_if_the_work_files_are_lost(group_trial, tmp_path):
    group_trial.kill_before_commit()
    for work_file in group_trial.bench.root.rglob(".memclean-*"):
        work_file.unlink()
    for _ in each_faulty_recovery(group_trial, tmp_path, "kill"):
        assert not group_trial.settle()


def each_faulty_recovery(trial, tmp_path, fault):
    rewind = checkpoint(trial.bench.root, tmp_path / "crashed")
    with at_step(0, None) as steps:
        trial.bench.writer.recover()
    assert len(steps) > 5
    for number in range(1, len(steps) + 1):
        rewind()
        if fault == "kill":
            assert was_killed(number, trial.bench.writer.recover)
        else:
            with at_step(number, failing(errno.EIO)), pytest.raises(Blocked, match="Input/output"):
                trial.bench.writer.recover()
        yield


def test_recovery_leaves_newer_work_that_collides_and_says_so(group_trial):
    group_trial.kill_before_commit()
    (group_trial.bench.root / "a.md").write_text("The agent's new note")
    told = " ".join(group_trial.bench.writer.recover())
    assert "a.md was left as it is" in told
    assert group_trial.bench.history.snapshots()[-1].id in told
    assert group_trial.bench.read().data("a.md") == b"The agent's new note"


def test_a_move_made_by_hand_after_an_early_crash_is_left_alone(group_trial):
    group_trial.rewind()
    steps, root = group_trial.steps, group_trial.bench.root
    assert was_killed(steps.index("mkdir", steps.index("mkdir") + 1) + 2, group_trial.run)
    (root / "a.md").rename(root / "archive/a.md")
    assert group_trial.bench.writer.recover()
    assert (root / "archive/a.md").read_text() == "A"


def test_nothing_is_written_or_pruned_before_recovery(group_trial):
    group_trial.kill_before_commit()
    bench = group_trial.bench
    with pytest.raises(Blocked, match="interrupted"):
        bench.attempt(bench.group({"b.md": "new"}))
    with pytest.raises(Blocked, match="interrupted"):
        bench.history.prune(0)
    assert bench.writer.recover() == [
        'Recovered the interrupted group "Tidy up": rolled back MEMORY.md, a.md and archive/a.md.'
    ]
