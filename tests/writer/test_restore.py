import errno
import os

import pytest

from memclean.model.errors import Blocked, Refused
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.writer.restore import copy_out, plan_restore
from tests.faults import at_step, failing
from tests.platforms import posix_only
from tests.workbench import Workbench


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path / "store", {"a.md": "A\r\n", "b.md": b"caf\xe9", "sub/c.md": "C"})


def restore(bench, record):
    group = plan_restore(bench.history, record.id[:8], bench.read())
    bench.apply(group)
    return group


def test_a_store_that_is_as_in_the_snapshot_is_left_alone(bench):
    with pytest.raises(Refused, match="already"):
        restore(bench, bench.take())


@posix_only
def test_in_place_it_brings_back_bytes_modes_and_times_and_can_be_undone(bench):
    (bench.root / "b.md").chmod(0o600)
    first, files, record = bench.state(), bench.read().files, bench.take()
    bench.apply({"a.md": "Changed", "sub/c.md": None, "archive/c.md": "C"})
    (bench.root / "b.md").chmod(0o644)
    second = bench.state()
    remarks = " ".join(restore(bench, record).remarks)
    assert "b.md gets back its mode: 600" in remarks
    assert "Removes what the snapshot did not have: archive/c.md" in remarks
    assert (bench.state(), bench.read().files) == (first, files)
    bench.undo()
    assert bench.state() == second


def test_what_was_unread_then_or_now_is_left_alone(bench):
    os.mkfifo(bench.root / "then.md")
    (bench.root / "linked").symlink_to("sub")
    record = bench.take()
    for name in ("then.md", "linked", "a.md", "b.md"):
        (bench.root / name).unlink()
    (bench.root / "linked").mkdir()
    bench.append("then.md", "Readable now")
    bench.append("linked/note.md", "Readable now")
    (bench.root / "a.md").symlink_to("sub/c.md")
    group = restore(bench, record)
    assert group.paths == ["b.md"]
    assert "a.md, linked/note.md and then.md" in group.remarks[-1]


def test_the_agents_lock_is_neither_restored_nor_removed(bench):
    lock = bench.root / ".consolidate-lock"
    lock.write_text("1")
    record = bench.take()
    lock.write_text("2")
    (bench.root / "a.md").unlink()
    assert restore(bench, record).paths == ["a.md"]
    assert lock.read_text() == "2"


def test_a_folder_in_a_files_place_is_not_removed(bench):
    record = bench.take()
    (bench.root / "a.md").unlink()
    (bench.root / "a.md").mkdir()
    with pytest.raises(Refused, match=r"in the way: a\.md"):
        restore(bench, record)


@posix_only
def test_a_copy_is_exact_and_private(bench, tmp_path):
    (bench.root / "empty").mkdir()
    (bench.root / "a.md").chmod(0o400)
    copy = Workbench(tmp_path / "new/copy")
    copy_out(bench.history.read(bench.take().id), copy.root)
    assert copy.read().files == bench.read().files
    assert (copy.root / "empty").is_dir()
    assert copy.root.stat().st_mode & 0o777 == 0o700


def test_a_copy_overwrites_nothing(bench):
    with pytest.raises(Blocked, match="not empty"):
        copy_out(bench.read(), bench.root / "sub")
    with pytest.raises(Blocked, match=r"a\.md cannot be written"):
        copy_out(bench.read(), bench.root / "a.md")


def test_a_copy_stays_in_its_folder(tmp_path):
    with pytest.raises(Blocked, match="damaged"):
        copy_out(Snapshot({"../out.md": StoreFile(b"")}), tmp_path / "copy")


def test_a_copy_that_fails_is_removed(bench, tmp_path):
    with at_step(12, failing(errno.ENOSPC)), pytest.raises(Blocked, match="No space left"):
        copy_out(bench.read(), tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
