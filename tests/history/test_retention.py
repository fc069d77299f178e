import os
import shutil
import sys
from datetime import timedelta
from itertools import count

import pytest

from memclean.history import retention
from memclean.model.errors import Blocked
from memclean.sources.transcripts.cache import DigestCache
from memclean.system.editor import edit_copy
from memclean.system.folders import cache_folder
from memclean.writer.restore import plan_restore
from tests.faults import checkpoint, was_killed
from tests.platforms import posix_only
from tests.projects import git
from tests.stores import NOW, read_tree
from tests.workbench import Workbench


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr(retention, "KEPT_SNAPSHOTS", 2)
    monkeypatch.setattr(retention, "_LEAST_TO_DROP", 2)
    return Workbench(tmp_path / "store", {"a.md": "A", "b.md": "B", "c.md": "C", "busy.md": ""})


def churn(bench, times=6, now=NOW):
    for _ in range(times):
        (bench.root / "busy.md").write_bytes(os.urandom(20_000))
        bench.take(now)


def holds(bench, data):
    """Random bytes do not compress, so they show in any file that has them, indexed or not."""
    return any(data[:64] in content for content in read_tree(bench.history.folder).values())


def test_the_disk_used_is_bounded(bench):
    churn(bench, 12)
    assert len(bench.history.snapshots()) <= 3
    assert sum(map(len, read_tree(bench.history.folder).values())) < 80_000
    assert bench.history.read(bench.history.snapshots()[-1].id) == bench.read()


def test_the_last_copy_of_a_deleted_archived_or_vanished_note_stays(bench):
    first = bench.take()
    bench.apply({"a.md": None})
    bench.apply({"b.md": None, "archive/b.md": "B"})
    bench.take()
    (bench.root / "c.md").unlink()
    (bench.root / "archive/b.md").unlink()
    churn(bench)
    history = bench.history
    with pytest.raises(Blocked, match="aged out"):
        history.read(first.id)
    assert [note.file.data for note in history.vanished(bench.read())] == [b"B", b"C"]
    for record in history.snapshots():
        if record.partial:
            bench.apply(plan_restore(history, record.id, bench.read()))
    assert set(read_tree(bench.root)) == {"a.md", "archive/b.md", "c.md", "busy.md"}


def test_undo_and_the_reviews_snapshot_outlast_a_long_run_of_groups(bench):
    before, workflow = bench.state(), bench.take()
    for number in range(7):
        bench.apply({"a.md": f"Version {number}"})
    assert workflow in bench.history.snapshots()
    assert len(bench.history.snapshots()) <= 4
    for _ in range(7):
        bench.undo()
    assert bench.state() == before


def test_groups_go_only_when_they_are_both_many_and_old(bench, monkeypatch):
    monkeypatch.setattr(retention, "KEPT_GROUPS", 1)
    entries = [bench.apply({"a.md": f"Version {number}"}) for number in range(3)]
    churn(bench, 4)
    assert bench.history.entries() == entries
    churn(bench, 4, NOW + timedelta(days=91))
    assert bench.history.entries() == entries[-1:]


@pytest.mark.parametrize("keep", [0, 1])
def test_prune_removes_the_bytes(bench, keep):
    (bench.root / "a.md").write_bytes(secret := os.urandom(2_000))
    bench.apply({"a.md": "Rotated"})
    bench.take()
    assert holds(bench, secret)
    doomed = bench.history.prunable(keep)[bench.root]
    assert bench.history.prune(keep) == doomed
    assert not holds(bench, secret)
    assert (len(bench.history.snapshots()), bench.history.entries()) == (keep, [])
    assert bench.history.read(bench.take().id) == bench.read()
    if shutil.which("git"):
        git(bench.history.state.repository, "--git-dir=.", "fsck")


def test_prune_also_removes_what_a_killed_git_left(bench):
    (bench.root / "a.md").write_bytes(secret := os.urandom(2_000))
    bench.take()
    (pack,) = bench.history.folder.rglob("*.pack")
    pack.with_suffix(".keep").touch()
    for name in ("tmp_pack_abc", f"pack-{'0' * 40}.pack"):
        pack.with_name(name).write_bytes(pack.read_bytes())
    (bench.history.state.repository / "packed-refs.lock").touch()
    (bench.root / "a.md").unlink()
    bench.take()
    bench.history.prune(1)
    assert not holds(bench, secret)
    assert bench.history.vanished(bench.read()) == ()


@posix_only
def test_prune_erases_what_a_killed_edit_left_and_the_transcript_cache(bench):
    secret, history = os.urandom(100), bench.history
    history.prepare()
    killer = {"EDITOR": "sh -c 'cp $0 $0.swp; kill -9 $PPID'", "PATH": os.defpath}
    assert was_killed(0, lambda: edit_copy(history.folder, secret, killer))
    DigestCache(bench.root, ()).save({})
    assert holds(bench, secret)
    assert read_tree(cache_folder())
    history.prune(0)
    assert not holds(bench, secret)
    assert not read_tree(cache_folder())


@posix_only
def test_prune_leaves_an_edit_that_is_under_way(bench):
    editor = f"sh -c '{sys.executable} -m memclean prune --yes {bench.root}; echo new >> $0'"
    assert (
        edit_copy(bench.history.folder, b"old ", {**os.environ, "VISUAL": editor}) == b"old new\n"
    )


def test_prune_keeps_the_groups_whose_snapshots_it_keeps(bench):
    bench.apply({"a.md": "One"})
    last = bench.apply({"a.md": "Two"})
    assert bench.history.prune(5) == []
    bench.history.prune(1)
    assert bench.history.entries() == [last]
    bench.undo()
    assert bench.read().data("a.md") == b"One"


def test_kill_9_at_any_step_of_retention_loses_no_last_copy(bench, tmp_path):
    bench.take()
    (bench.root / "a.md").unlink()
    churn(bench, 2)
    bench.append("b.md", "more")
    rewind = checkpoint(bench.root, tmp_path / "start")
    for number in count(1):
        rewind()
        is_killed = was_killed(number, bench.take)
        assert bench.history.read(bench.take().id) == bench.read()
        assert [note.file.data for note in bench.history.vanished(bench.read())] == [b"A"]
        if not is_killed:
            break
    assert bench.history.snapshots()[0].partial
