import pytest

from memclean.model.snapshot import Scope
from memclean.sources.folder import read_folder
from memclean.writer.restore import plan_restore
from tests.stores import note
from tests.workbench import Workbench

DEPLOY = note(
    "deploy", "Deploys go out on Tuesdays.\nThe release train leaves at noon.\nAsk first."
)
TESTS = note("tests", "Integration tests use a real database.")


@pytest.fixture
def bench(tmp_path):
    files = {"deploy.md": DEPLOY, "tests.md": TESTS, "a.md.tmp": "x", ".staging/a.md": "y"}
    bench = Workbench(tmp_path / "store", files)
    bench.take()
    return bench


def vanished(bench):
    """The same before and after the change is in a snapshot."""
    paths = [note.path for note in bench.history.vanished(bench.read())]
    bench.take()
    assert [note.path for note in bench.history.vanished(bench.read())] == paths
    return paths


def test_what_memclean_removed_has_not_vanished(bench):
    bench.apply({"deploy.md": None})
    bench.apply({"new.md": "New"})
    bench.undo()
    assert vanished(bench) == []


def test_temp_files_are_not_notes(bench):
    (bench.root / "a.md.tmp").unlink()
    (bench.root / ".staging/a.md").unlink()
    assert vanished(bench) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("release.md", DEPLOY),
        ("release.md", DEPLOY.replace("name: deploy", "name: release").replace("\n", "\r\n")),
        (".staging/deploy.md", DEPLOY),
        ("tests.md", DEPLOY),
    ],
)
def test_a_renamed_note_has_not_vanished(bench, path, text):
    (bench.root / "deploy.md").unlink()
    (bench.root / path).write_text(text)
    assert vanished(bench) == []


def test_a_note_that_is_unread_or_out_of_scope_has_not_vanished(bench):
    narrow = read_folder(bench.root, Scope(reads=lambda path: path == "tests.md"))
    assert bench.history.vanished(narrow) == ()
    (bench.root / "deploy.md").unlink()
    (bench.root / "deploy.md").symlink_to("nowhere")
    assert vanished(bench) == []
    (bench.root / "deploy.md").unlink()
    assert vanished(bench) == ["deploy.md"]


def test_a_new_note_from_the_same_template_is_no_rename(bench):
    (bench.root / "tests.md").unlink()
    (bench.root / "style.md").write_text(note("style", "Tabs."))
    assert vanished(bench) == ["tests.md"]


def test_it_lasts_over_later_snapshots_until_the_note_is_back(bench):
    record, file = bench.take(), bench.read().files["deploy.md"]
    (bench.root / "deploy.md").unlink()
    for _ in range(3):
        bench.append("tests.md", "More.\n")
        assert vanished(bench) == ["deploy.md"]
    (found,) = bench.history.vanished(bench.read())
    assert (found.file, found.snapshot, found.last_seen) == (file, record.id, "2026-09-15")
    bench.apply(plan_restore(bench.history, record.id, bench.read()))
    assert vanished(bench) == []
    bench.undo()
    assert vanished(bench) == ["deploy.md"]


def test_a_note_that_came_back_and_was_then_deleted_on_purpose_stays_quiet(bench):
    (bench.root / "deploy.md").unlink()
    assert vanished(bench) == ["deploy.md"]
    bench.apply({"deploy.md": DEPLOY})
    bench.apply({"deploy.md": None})
    assert vanished(bench) == []


def test_most_of_a_store(tmp_path):
    bench = Workbench(tmp_path / "store", {f"{n:02}.md": note(f"n{n}") for n in range(62)})
    bench.take()
    for number in range(3, 62):
        (bench.root / f"{number:02}.md").unlink()
    assert len(vanished(bench)) == 59
