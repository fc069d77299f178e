import pytest

from tests.command import ORPHANED, apply, findings, memclean, report
from tests.stores import read_tree, write_tree


@pytest.fixture
def store(tmp_path):
    store = write_tree(tmp_path / "memory", ORPHANED)
    report(store, "--save", tmp_path / "report.json")
    return store


def test_a_note_that_was_archived_or_renamed_has_not_vanished(store):
    apply("archive", store)
    (store / "tea.md").rename(store / "drinks.md")
    assert findings("files-vanished", store) == []


def test_vanished_notes_come_back_in_one_group_however_many_snapshots_later(store, tmp_path):
    before = read_tree(store)
    for name in ("tea.md", "bike.md"):
        (store / name).unlink()
        report(store, "--save", tmp_path / "report.json")
    assert [f["path"] for f in findings("files-vanished", store)] == ["bike.md", "tea.md"]
    apply("restore", store)
    assert read_tree(store) == before


def test_they_can_be_dismissed(store):
    (store / "bike.md").unlink()
    assert memclean("keep", store, "--rule", "files-vanished").status == 0
    assert report(store)["findings"] == []
