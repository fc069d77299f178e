import errno
import os
import sys
import threading
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from memclean.model.errors import Blocked, Refused
from memclean.model.group import Change
from memclean.model.snapshot import digest_of
from memclean.system.locks import locked
from memclean.writer import guard
from memclean.writer.writer import Applied, Failed, Stale
from tests.faults import at_step, checkpoint, watching
from tests.platforms import IS_WINDOWS, posix_only
from tests.stores import NOW, WRITTEN, read_tree
from tests.workbench import Workbench

FILES = {"MEMORY.md": "- a\n- b\n", "a.md": "A\n", "b.md": "B\n"}
ARCHIVE = {"MEMORY.md": "- b\n", "a.md": None, "archive/a.md": "A\n"}
sees_open_files = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no file leases")


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "WAIT_SECONDS", 0)
    return Workbench(tmp_path / "store", FILES)


def test_a_group_leaves_what_it_showed_and_a_true_log(bench):
    before, group = bench.read(), bench.group(ARCHIVE)
    entry = bench.apply(group)
    assert read_tree(bench.root) == {"MEMORY.md": b"- b\n", "archive/a.md": b"A\n", "b.md": b"B\n"}
    assert bench.history.entries() == [entry]
    assert bench.history.changes(entry) == group.changes
    assert bench.history.read(entry.snapshot) == before


def test_it_works_off_the_main_thread(bench):
    results = []
    thread = threading.Thread(target=lambda: results.append(bench.attempt(bench.group(ARCHIVE))))
    thread.start()
    thread.join()
    assert [type(result) for result in results] == [Applied]


def test_a_group_that_fails_after_its_first_file_comes_back_and_earlier_ones_stay(bench):
    bench.apply({"b.md": "Better\n"})
    before = bench.state()

    def refuse_the_removal(name, arguments):
        if name == "rename" and arguments[0].name == "a.md":
            raise PermissionError(errno.EACCES, "Permission denied")

    with watching(refuse_the_removal):
        result = bench.attempt(bench.group(ARCHIVE))
    assert result == Failed(
        reason="a.md could not be written: Permission denied.",
        attempted=("MEMORY.md", "a.md", "archive/a.md"),
        restored=("MEMORY.md", "archive/a.md"),
        uncertain=(),
    )
    assert bench.state() == before
    assert (bench.root / "MEMORY.md").stat().st_mtime == WRITTEN.timestamp()
    assert len(bench.history.entries()) == 1


@pytest.mark.parametrize("text", ["\n" * 100_001, "a" * (9 << 20)], ids=["lines", "bytes"])
def test_a_file_that_could_not_be_read_again_is_not_written(bench, text):
    with pytest.raises(Blocked, match="too large to read again"):
        bench.attempt(bench.group({"a.md": text}))


@posix_only
def test_a_write_that_the_kernel_cuts_short_changes_nothing(bench):
    import resource

    before, group = bench.state(), bench.group({"a.md": "A\n" * 100_000, "b.md": None})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        result = bench.attempt(group)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.reason == "a.md could not be written: File too large."
    assert bench.state() == before


class TestALiveAgent:
    @pytest.mark.parametrize("path", ARCHIVE)
    def test_a_file_changed_after_the_preview_is_not_overwritten(self, bench, path):
        group = bench.group(ARCHIVE)
        (bench.root / "archive").mkdir()
        bench.append(path, "newer\n")
        before = bench.state()
        assert bench.attempt(group) == Stale((path,))
        assert bench.state() == before

    def test_a_change_to_another_file_is_no_obstacle(self, bench):
        group, previewed = bench.group(ARCHIVE), bench.read()
        bench.append("b.md", "newer\n")
        assert isinstance(bench.writer.apply(group, previewed, NOW), Applied)
        assert bench.read().data("b.md") == b"B\nnewer\n"

    @pytest.mark.parametrize("path", ["b.md", "missing.md"])
    def test_what_a_group_relies_on_must_still_hold(self, bench, path):
        group = bench.group(ARCHIVE, relies_on=((path, digest_of(bench.read().data(path))),))
        bench.append(path, "newer\n")
        assert bench.attempt(group) == Stale((path,))

    @pytest.mark.parametrize("path", ["MEMORY.md", "a.md", "new.md"])
    def test_a_line_appended_at_any_step_of_the_switch_survives(self, bench, tmp_path, path):
        bench.take()
        group = bench.group({"MEMORY.md": "- b\n", "a.md": None, "new.md": "A\n"})
        rewind, unchanged = checkpoint(bench.root, tmp_path / "start"), read_tree(bench.root)
        with at_step(0, None) as steps:
            bench.apply(group)
        endings = set()
        for number in range(steps.index("link"), len(steps) + 1):
            rewind()
            with at_step(number, lambda *_: bench.append(path, "newer\n")):
                result = bench.attempt(group)
            files = read_tree(bench.root)
            assert files[path].endswith(b"newer\n")
            if isinstance(result, Stale):
                assert files == unchanged | {path: unchanged.get(path, b"") + b"newer\n"}
            endings.add(type(result))
        assert endings == {Stale, Applied}

    def test_a_file_replaced_by_rename_during_the_write_survives(self, bench):
        def save_as_editors_do(name, arguments):
            if name in ("link", "rename") and arguments[0].name.endswith(".new"):
                (bench.root / "temp").write_bytes(b"Rewritten\n")
                (bench.root / "temp").replace(bench.root / "MEMORY.md")

        with watching(save_as_editors_do):
            assert bench.attempt(bench.group(ARCHIVE)) == Stale(("MEMORY.md",))
        assert read_tree(bench.root) == {
            "MEMORY.md": b"Rewritten\n",
            "a.md": b"A\n",
            "b.md": b"B\n",
        }

    @sees_open_files
    @pytest.mark.parametrize("path", ["MEMORY.md", "a.md"])
    def test_a_file_that_is_held_open_for_writing_is_not_replaced(self, bench, path):
        with (bench.root / path).open("a"), pytest.raises(Refused, match=f"has {path} open"):
            bench.attempt(bench.group(ARCHIVE))

    @posix_only
    def test_a_reader_is_no_obstacle(self, bench):
        with (bench.root / "MEMORY.md").open():
            assert isinstance(bench.attempt(bench.group(ARCHIVE)), Applied)

    @sees_open_files
    @pytest.mark.parametrize("path", ["MEMORY.md", "a.md"])
    def test_a_file_opened_during_the_group_gets_the_lines_written_after_it(self, bench, path):
        before, held = read_tree(bench.root), []

        def open_once(name, _):
            if name == "link" and not held:
                held.append(stack.enter_context((bench.root / path).open("ab")))

        with ExitStack() as stack:
            with watching(open_once):
                assert bench.attempt(bench.group(ARCHIVE)) == Stale((path,))
            held[0].write(b"newer\n")
        # Windows removes no name of an open file, so an edit's work files wait for the next run.
        assert bool(bench.writer.recover()) == (IS_WINDOWS and path == "MEMORY.md")
        assert read_tree(bench.root) == before | {path: before[path] + b"newer\n"}

    def test_the_agents_lock_is_never_written(self, bench):
        with pytest.raises(Blocked, match="no part of the store"):
            bench.attempt(bench.group({".consolidate-lock": "1"}))


class TestLocks:
    def test_a_second_memclean_is_kept_out_whatever_its_state_folder(
        self, bench, monkeypatch, home
    ):
        refusals = []

        def write_too(name, _):
            if name == "rename":
                monkeypatch.setenv("MEMCLEAN_STATE_DIR", str(home / "other"))
                with pytest.raises(Blocked, match="Another memclean") as refusal:
                    bench.attempt(bench.group({"b.md": "Mine\n"}))
                refusals.append(refusal)

        with watching(write_too):
            bench.apply(ARCHIVE)
        assert refusals
        assert bench.read().data("b.md") == b"B\n"

    def test_a_group_being_written_is_not_taken_for_a_crash(self, bench):
        seen = []
        with watching(lambda *_: seen.append(bench.writer.unfinished())):
            bench.apply(ARCHIVE)
        assert set(seen) == {None}

    def test_another_tools_lock_is_honoured(self, bench, tmp_path):
        lock = tmp_path / "janitor.lock"
        with locked(lock, 0, create=True), pytest.raises(Blocked, match=r"janitor\.lock"):
            bench.attempt(bench.group(ARCHIVE), locks=[lock])
        assert isinstance(bench.attempt(bench.group(ARCHIVE), locks=[lock]), Applied)

    def test_no_lock_file_is_left_in_the_store(self, bench):
        bench.attempt(bench.group({"b.md": ""}), locks=[bench.root / "MEMORY.md.lock"])
        assert set(bench.state()) == set(FILES)


class TestWhereAWriteLands:
    @pytest.mark.parametrize("path", ["../out.md", "/out.md", "a/../../out.md", ".git/config", ""])
    def test_a_path_that_leaves_the_store_is_refused(self, bench, path):
        group = replace(bench.group({}), changes=(Change(path, None, b"x"),))
        with pytest.raises(Blocked, match="no part of the store"):
            bench.attempt(group)

    def test_nothing_goes_through_a_linked_folder(self, bench, tmp_path):
        group = bench.group(ARCHIVE)
        (tmp_path / "outside").mkdir()
        (bench.root / "archive").symlink_to(tmp_path / "outside")
        assert bench.attempt(group) == Stale(("archive/a.md",))
        assert not list((tmp_path / "outside").iterdir())

    @pytest.mark.parametrize("is_dangling", [False, True])
    def test_nothing_goes_through_a_linked_file(self, bench, tmp_path, is_dangling):
        path, outside = "new.md" if is_dangling else "a.md", tmp_path / "outside.md"
        group = bench.group({path: "Changed\n"})
        if not is_dangling:
            (bench.root / path).rename(outside)
        (bench.root / path).symlink_to(outside)
        assert bench.attempt(group) == Stale((path,))
        assert not outside.exists() if is_dangling else outside.read_text() == "A\n"

    def test_a_hard_linked_twin_is_not_changed(self, bench, tmp_path):
        os.link(bench.root / "a.md", tmp_path / "twin.md")
        bench.apply({"a.md": "Changed\n"})
        assert (tmp_path / "twin.md").read_text() == "A\n"

    def test_a_store_that_is_a_link_works_and_has_one_history(self, bench, tmp_path):
        (tmp_path / "link").symlink_to(bench.root)
        before = bench.state()
        Workbench(tmp_path / "link").apply(ARCHIVE)
        bench.undo()
        assert bench.state() == before

    @posix_only
    def test_a_private_store_stays_private(self, bench):
        bench.root.chmod(0o700)
        for path in FILES:
            (bench.root / path).chmod(0o600)
        modes = set()
        with watching(lambda *_: modes.update(mode for mode, _ in bench.state().values())):
            bench.apply(ARCHIVE)
        assert modes == {0o600, 0o700}

    @posix_only
    def test_an_edit_keeps_the_mode_and_a_move_keeps_the_age(self, bench):
        (bench.root / "b.md").chmod(0o440)
        moved = Change("c.md", None, b"A\n", 0o640, 1_000_000.5)
        group = bench.group({"b.md": "Changed\n", "a.md": None})
        bench.apply(replace(group, changes=(*group.changes, moved)))
        files = bench.read().files
        assert files["b.md"].mode == 0o440
        assert files["b.md"].mtime != WRITTEN.timestamp()
        assert (files["c.md"].mode, files["c.md"].mtime) == (0o640, 1_000_000.5)

    @pytest.mark.skipif(IS_WINDOWS or os.geteuid() != 0, reason="only root can give files away")
    def test_root_takes_no_file_from_its_owner(self, bench):
        for path in (bench.root, *bench.root.iterdir()):
            os.chown(path, 4321, 4321)
        bench.apply(ARCHIVE)
        assert {(p.stat().st_uid, p.stat().st_gid) for p in bench.root.rglob("*")} == {(4321, 4321)}

    def test_a_name_of_the_greatest_length_can_be_edited(self, bench):
        name = "n" * 252 + ".md"
        bench.apply({name: "one"})
        bench.apply({name: "two"})
        assert bench.read().data(name) == b"two"
