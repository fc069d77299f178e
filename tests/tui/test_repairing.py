import errno

import pytest

from memclean.model.errors import Outcome
from memclean.report.as_text import summary_lines
from memclean.writer import disk
from tests.stores import indexed, note, read_tree
from tests.tui.driver import ORPHANS, opening, story


@story
async def test_looking_around_changes_nothing(demo):
    before = read_tree(demo)
    async with opening(demo, no_sessions=False) as person:
        assert person.sees("Suspected GitHub token")
        await person.press(*"jjjG", "enter", "g", "z", "z", "t", "?", "escape", *"234561")
        assert person.sees("Findings")
    assert read_tree(demo) == before


@pytest.mark.parametrize("key", ["enter", "n", "escape"])
@story
async def test_only_y_confirms(store, key):
    root = store(ORPHANS)
    before = read_tree(root)
    async with opening(root) as person:
        await person.press("a")
        assert person.sees("+ - [Fares](fares.md)")
        await person.press(key, "y")
        assert [decision.confirmed for decision in person.workflow.decisions] == [False]
    assert read_tree(root) == before


@story
async def test_index_orphans_then_undo(store):
    root = store(ORPHANS)
    before = read_tree(root)
    async with opening(root) as person:
        await person.press("a")
        assert person.sees("Resolves 2 findings · ~")
        await person.press("y")
        assert person.sees("All clean")
        assert b"(pets.md)" in read_tree(root)["MEMORY.md"]
        await person.press("u", "y")
        assert person.sees("Notes not in the index 2")
    assert read_tree(root) == before


@story
async def test_untick_an_item(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("a", "i")
        assert person.sees("nothing is ticked")
        await person.press("y", "j", "space")
        assert person.sees("[ ] fares.md")
        await person.press("y")
    index = read_tree(root)["MEMORY.md"]
    assert b"(pets.md)" in index
    assert b"fares.md" not in index


@story
async def test_choose_between_merges(demo):
    async with opening(demo) as person:
        await person.type("/near-dup\n")
        row = next(row for row in person.screen.split("\n") if "**Why:**" in row)
        assert row.count("**Why:** A mocked test") == 2
        await person.press("right", "right", "a", "y")
    files = read_tree(demo)
    assert "archive/feedback_real_db.md.archived" in files
    assert "feedback_tests.md" in files
    assert b"feedback_real_db.md" not in files["MEMORY.md"]


@story
async def test_delete_shows_the_whole_note_first(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("D")
        assert person.sees("- name: Fares")
        assert person.sees("- Children under five travel free.")
        await person.press("y")
    assert "fares.md" not in read_tree(root)


@story
async def test_the_mouse_is_enough(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.click("does not lead")
        await person.click("archive")
        await person.click("apply")
        await person.click("Apply")
        await person.click("History")
        await person.until_sees("moves pets.md to archive/pets.md")
        await person.click("Review")
        await person.click("keep")
        await person.click("keep")
        assert person.sees("All reviewed")


@story
async def test_a_line_appended_during_the_preview_survives(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("a")
        with (root / "MEMORY.md").open("a") as index:
            index.write("- The agent wrote this.\n")
        await person.press("y")
    index = read_tree(root)["MEMORY.md"]
    assert b"The agent wrote this." in index
    assert b"(pets.md)" in index


@story
async def test_a_note_changed_during_the_preview_is_asked_about_again(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("D")
        with (root / "fares.md").open("a") as file:
            file.write("Pensioners pay half.\n")
        await person.press("y")
        assert person.sees("The store changed meanwhile")
        assert person.sees("- Pensioners pay half.")
        assert "fares.md" in read_tree(root)


@story
async def test_an_outside_change_shows_without_moving_the_cursor(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("j")
        (root / "cabins.md").write_text(note("Cabins", "Only the night boat has them."))
        await person.until_sees("Changed on disk: cabins.md")
        await person.wait()
        assert person.sees("Notes not in the index 3")
        assert "pets.md" in next(row for row in person.screen.split("\n") if "▌" in row)


@story
async def test_a_group_that_fails_is_rolled_back_and_ends_all_writing(demo, monkeypatch):
    before = read_tree(demo)
    write, writes = disk.write, []

    def second_fails(*arguments, **options):
        writes.append(arguments)
        if len(writes) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(*arguments, **options)

    async with opening(demo) as person:
        await person.type("/frontmatter\n")
        monkeypatch.setattr(disk, "write", second_fails)
        await person.press("a", "y")
        assert person.sees("No space left on device")
        await person.press("enter", "a")
        assert not person.sees("n  No")
        await person.press("5", "P")
        assert person.sees("the snapshots may be needed")
        await person.press("6", "enter", "1", "a")
        assert not person.sees("n  No")
        assert person.workflow.verdict.outcome is Outcome.BLOCKED
        assert "Attempted: " in "\n".join(summary_lines(person.workflow))
    assert read_tree(demo) == before


@story
async def test_after_a_repair_the_cursor_is_on_the_next_finding(store):
    files = {**ORPHANS, "rule.md": note("Rule", "Ask first.", "feedback"), "bare.md": "No header."}
    files["MEMORY.md"] += "- [Rule](rule.md) — ask\n- [Bare](bare.md) — plain\n"
    async with opening(store(files)) as person:
        await person.press("j", "a", "y")
        assert "bare.md" in next(row for row in person.screen.split("\n") if "▌" in row)


@story
async def test_the_worst_store_is_complete_within_25_keystrokes(store):
    topics = [f"berth{number}" for number in range(330)]
    notes = {f"{t}.md": note(t, f"{t}a {t}b {t}c.", "reference", f"{t}d") for t in topics}
    gone = "".join(f"- [Gone {n}](gone-{n}.md) — removed long ago\n" for n in range(59))
    files = indexed(notes)
    files["MEMORY.md"] += gone
    files["orphan.md"] = note("Orphan", "Ask first.\n\n**Why:** x\n**How to apply:** y", "feedback")
    root = store(files)
    async with opening(root, size=(80, 24), no_sessions=False) as person:
        assert person.sees("urgent")
        await person.type("ayayayW")
        assert person.workflow.verdict.outcome is Outcome.COMPLETE
        assert person.sees("All clean")
        assert person.keystrokes < 25
    assert set(files) <= set(read_tree(root))
