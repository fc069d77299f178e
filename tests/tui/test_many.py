import os

import pytest

from tests.stores import NOW, indexed, note, read_tree
from tests.tui.driver import opening, story

NOTES = {
    "berth.md": note("Berth", "It took a week.", "project", "Berth rework shipped"),
    "cabins.md": note("Cabins", "Cabins sell out. " * 300, "project", "Cabin work is pending"),
    "gates.md": note("Gates", "See [berth](berth.md) too.", "project", "Gate rework shipped"),
    "radio.md": note("Radio", "Use channel 9.", "reference", status="superseded"),
    "tea.md": note("Tea", "Drinks green tea."),
}


@pytest.fixture
def root(store):
    root = store(indexed(NOTES))
    os.utime(root / "tea.md", (NOW.timestamp() - 400 * 86_400,) * 2)
    return root


def listed(person):
    return [file.note.stem for file in person.app.screen.query_one("#list").items]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("is:finished", ["berth", "gates"]),
        ("is:retired", ["radio"]),
        ("Type:Project week", ["berth"]),
        ("older:1y", ["tea"]),
        ("over:4k", ["cabins"]),
        ("is:unread", []),
        ("older:soon", []),
    ],
)
@story
async def test_filters(root, query, names):
    async with opening(root) as person:
        await person.type(f"4/{query}\n")
        assert listed(person) == names


@story
async def test_sorts(root):
    async with opening(root) as person:
        await person.press("4")
        for sort, first in [
            ("age", "tea"),
            ("size", "cabins"),
            ("type", "MEMORY"),
            ("state", "radio"),
        ]:
            await person.press("S")
            assert person.sees(f"by {sort}")
            assert listed(person)[0] == first


@story
async def test_marked_notes_are_archived_as_one_group_with_ticks(root):
    before = read_tree(root)
    async with opening(root, (80, 24)) as person:
        await person.press("4", "j", "space", "j", "space", "space", "A")
        assert person.sees("Archive 3 notes")
        await person.press("j", "space")
        assert person.sees("Archive 2 notes")
        assert read_tree(root) == before
        await person.press("y")
        files = read_tree(root)
        assert {"archive/berth.md.archived", "archive/radio.md.archived", "gates.md"} <= set(files)
        assert b"berth.md" not in files["MEMORY.md"] + files["gates.md"]
        assert not person.sees("marked")
        await person.press("u", "y")
    assert read_tree(root) == before


@story
async def test_the_index_is_never_marked(root):
    async with opening(root) as person:
        await person.press("4", "space")
        assert not person.sees("marked")
        await person.press("M")
        assert person.sees("5 marked")
        await person.press("M")
        assert not person.sees("marked")


@story
async def test_kept_notes_leave_the_queue_but_do_not_count_as_reviewed(root):
    async with opening(root) as person:
        await person.press("4", "M", "K", "space", "y")
        assert person.sees("Kept 4 notes")
        await person.press("3")
        assert person.sees("0 of 1 reviewed")
        assert person.sees("It took a week.")
        await person.press("4", "b", "3")
        assert person.sees("0 of 5 reviewed")


@story
async def test_clearing_700_work_logs_takes_under_15_keys(store):
    logs = {
        f"log_{n}.md": note(f"Log {n}", f"Step{n} of part{n}.", "project", f"Task {n} shipped")
        for n in range(700)
    }
    root = store(indexed({**logs, "tea.md": NOTES["tea.md"]}))
    async with opening(root) as person:
        await person.press("4", "f", "enter", "M", "A", "y")
        assert person.sees("Archive 700 notes")
        assert person.keystrokes < 15
    assert sorted(file.name for file in root.glob("*.md")) == ["MEMORY.md", "tea.md"]
    assert (root / "MEMORY.md").read_text() == "- [tea](tea.md) — a hook\n"
