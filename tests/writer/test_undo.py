import pytest
from msgspec.structs import replace

from memclean.model.errors import Refused
from memclean.model.group import Change
from memclean.writer.writer import Stale
from tests.platforms import posix_only
from tests.workbench import Workbench

FILES = {"MEMORY.md": "- a\n- b\n", "a.md": "A\n", "b.md": "B\n"}


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path / "store", FILES)


def archive(bench, name):
    file = bench.read().files[name]
    moved = Change(f"archive/{name}", None, file.data, file.mode, file.mtime)
    group = bench.group({name: None})
    return bench.apply(replace(group, changes=(*group.changes, moved)))


def test_there_is_nothing_to_undo_at_first(bench):
    with pytest.raises(Refused, match="nothing to undo"):
        bench.plan_undo()
    assert not bench.history.folder.exists()


def test_each_undo_goes_one_group_further_back(bench):
    (bench.root / "a.md").chmod(0o600)
    files, states = bench.read().files, []
    for step in (
        lambda: archive(bench, "a.md"),
        lambda: bench.apply({"MEMORY.md": "- b\n"}),
        lambda: archive(bench, "b.md"),
    ):
        states.append(bench.state())
        step()
    while states:
        bench.undo()
        assert bench.state() == states.pop()
    assert bench.read().files == files
    entries = bench.history.entries()
    assert [entry.undone for entry in entries] == [True] * 3 + [False] * 3
    assert [entry.undoes for entry in entries[3:]] == [entry.id for entry in entries[2::-1]]
    with pytest.raises(Refused, match="nothing to undo"):
        bench.plan_undo()


def test_a_folder_that_was_there_before_stays(bench):
    (bench.root / "archive").mkdir()
    archive(bench, "a.md")
    bench.undo()
    assert (bench.root / "archive").is_dir()


def test_a_folder_that_somebody_has_used_since_stays(bench):
    archive(bench, "a.md")
    bench.append("archive/theirs.md", "Theirs\n")
    bench.undo()
    assert bench.read().data("archive/theirs.md") == b"Theirs\n"


def test_a_line_appended_right_after_ours_stays(bench):
    bench.apply({"MEMORY.md": "- a\n- b\n- ours\n"})
    bench.append("MEMORY.md", "- the agent's\n")
    assert "those lines stay" in bench.plan_undo().remarks[0]
    bench.undo()
    assert bench.read().data("MEMORY.md") == b"- a\n- b\n- the agent's\n"


def test_a_file_that_we_made_keeps_lines_written_since(bench):
    bench.apply({"log.md": "ours\n"})
    bench.append("log.md", "theirs\n")
    bench.undo()
    assert bench.read().data("log.md") == b"theirs\n"


@posix_only
def test_a_mode_that_was_narrowed_since_stays(bench):
    bench.apply({"a.md": "Changed\n"})
    (bench.root / "a.md").chmod(0o600)
    bench.undo()
    assert bench.state()["a.md"] == (0o600, b"A\n")


def test_a_group_that_was_taken_back_by_hand_does_not_block_earlier_ones(bench):
    before = bench.state()
    bench.apply({"a.md": "Changed\n"})
    bench.apply({"b.md": "Changed\n"})
    (bench.root / "b.md").write_text("B\n")
    assert bench.plan_undo().changes == ()
    bench.undo()
    bench.undo()
    assert bench.state() == before


def test_an_undo_that_another_run_has_made_is_stale(bench):
    bench.apply({"a.md": "Changed\n"})
    plan = bench.plan_undo()
    bench.undo()
    bench.apply({"a.md": "Changed\n"})
    assert isinstance(bench.attempt(plan), Stale)


@pytest.mark.parametrize(
    ("path", "content", "why"),
    [
        ("MEMORY.md", "- rewritten\n", "the same lines have been changed since"),
        ("MEMORY.md", None, "it has been removed since"),
        ("a.md", "Another\n", "another file has taken its name"),
        ("archive/a.md", "A\nmore\n", "has been changed since"),
    ],
)
def test_a_collision_is_refused_with_the_file_the_cause_and_a_way_out(bench, path, content, why):
    moved = Change("archive/a.md", None, b"A\n", mtime=1.0)
    group = bench.group({"MEMORY.md": "- ours\n", "a.md": None})
    entry = bench.apply(replace(group, changes=(*group.changes, moved)))
    (bench.root / path).write_text(content) if content else (bench.root / path).unlink()
    with pytest.raises(Refused, match=f"{path}: .*{why}.*restore {entry.snapshot}"):
        bench.plan_undo()


def test_an_unread_file_is_not_taken_for_a_missing_one(bench):
    bench.apply({"a.md": None})
    (bench.root / "a.md").symlink_to("b.md")
    with pytest.raises(Refused, match=r"a\.md: it could not be read"):
        bench.plan_undo()
