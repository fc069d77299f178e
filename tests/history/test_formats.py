"""`format-1/` is a store and its history as the first release left them, killed mid-group.

It must open in every later release, so it is never made again.
"""

import json
import shutil
from pathlib import Path

import pytest

from memclean.history.ages import read_ages
from memclean.history.history import History
from memclean.history.opinions import read_opinions
from memclean.history.seen import Seen
from memclean.model.errors import Blocked
from tests.platforms import posix_only
from tests.stores import read_tree
from tests.workbench import Workbench

SAMPLE = Path(__file__).with_name("format-1")


@pytest.fixture
def bench(tmp_path):
    bench = Workbench(shutil.copytree(SAMPLE / "store", tmp_path / "store"))
    shutil.copytree(SAMPLE / "state", bench.history.folder)
    for path in bench.root.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    return bench


@posix_only
def test_a_store_keeps_the_name_of_its_state_folder():
    assert History(Path("/projects/ferry/memory")).folder.name == "ferry-memory-3905dc72fcc2"


def test_the_sample_is_recovered_read_and_undone(bench):
    assert "was interrupted" in bench.writer.unfinished()
    assert "rolled back MEMORY.md" in bench.writer.recover()[0]
    first = bench.history.read(bench.history.snapshots()[0].id)
    assert first.data("c.md") == b"C\n"
    assert [note.path for note in bench.history.vanished(bench.read())] == ["c.md"]
    bench.undo()
    assert read_tree(bench.root) == {"MEMORY.md": b"- a\n- b\n", "a.md": b"A\n", "b.md": b"B\n"}
    assert not (bench.root / "archive").exists()


@pytest.mark.parametrize("name", ["history.json", "journal.json"])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda _: json.dumps({"format": 2}), "has format 2, from a newer memclean"),
        (lambda text: text[:50], "is damaged"),
        (lambda text: text.replace("MEMORY.md", "MEMORY.me"), "is damaged"),
        (lambda _: "", "is damaged"),
        (lambda _: "[" * 100_000, "is damaged"),
        (lambda _: '{"format": "1"}', "is damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_nothing_changes(bench, name, spoil, message):
    path = bench.history.folder / name
    path.write_text(spoilt := spoil(path.read_text()))
    before = bench.state()
    for attempt in (bench.writer.recover, lambda: bench.attempt(bench.group({"new.md": ""}))):
        with pytest.raises(Blocked, match=f"{name} {message}"):
            attempt()
    assert (bench.state(), path.read_text()) == (before, spoilt)


def test_the_sample_of_ages_is_read():
    [age] = read_ages(SAMPLE.with_name("ages-1.json"))
    assert (age.path, age.since, age.is_committed) == ("a.md", 1772445600.0, True)
    assert age.stamps.modified.when.isoformat() == "2026-03-02T00:00:00+00:00"


def test_the_sample_of_opinions_is_read():
    first, *others = read_opinions(SAMPLE.with_name("opinions-1.json")).given
    assert (first.kind, first.archive, len(others)) == ("conflict", ("feedback_workers.md",), 3)
    assert [quote.path for quote in first.quotes] == ["feedback_workers.md", "CLAUDE.md"]


def test_the_sample_of_what_was_seen_is_read(bench):
    bench.writer.recover()
    shutil.copy(SAMPLE.with_name("seen-1.json"), bench.history.state.seen)
    unseen = Seen(bench.history).unseen(bench.read())
    assert unseen.known["a.md"].data == b"As the person last saw it\n"


def test_snapshots_are_not_erased_for_want_of_their_catalogue(bench):
    for name in ("history.json", "journal.json"):
        (bench.history.folder / name).unlink()
    with pytest.raises(Blocked, match=r"history\.json is missing"):
        bench.history.prune(5)
    assert list(bench.history.folder.rglob("*.pack"))
