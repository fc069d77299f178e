import sys
from contextlib import nullcontext

import pytest

from tests.platforms import command_line
from tests.stores import indexed, note, read_tree, write_tree
from tests.tui.driver import opening, story

RULE = "Run the [fare](fares.md) tests before every timetable release."
NOTES = {
    "feedback_fare_tests.md": note("Tests", f"{RULE}\n\n**Why:** A refund broke.", "feedback"),
    "fares.md": note("Fares", "Children under five travel free."),
}
PASTED = "- Run the fare tests before every timetable release.\n  **Why:** A refund broke.\n"


@pytest.fixture
def project(tmp_path):
    return write_tree(tmp_path / "ferry", {"CLAUDE.md": "# Ferry\n\n- A refund broke? Say why.\n"})


@pytest.fixture
def root(store):
    return store(indexed(NOTES))


def use_editor(person, adds):
    """An editor in which the person appends this text, and saves."""
    script = f"import sys; open(sys.argv[1], 'a').write({adds!r})" if adds else "pass"
    person.app.suspend = nullcontext
    person.app.state.editor_environment["VISUAL"] = command_line(sys.executable, "-c", script)


@story
async def test_a_pasted_rule_is_followed_by_the_archive(root, project):
    async with opening(root, (80, 24), project=str(project)) as person:
        use_editor(person, "- Before a timetable release, run the fare tests.\n")
        await person.press("4", "G", "P", "enter")
        assert person.app.clipboard == PASTED
        assert person.sees("CLAUDE.md:4 says")
        assert person.sees("A refund broke.”")
        assert (root / "feedback_fare_tests.md").exists()
        await person.press("y")
    assert "archive/feedback_fare_tests.md.archived" in read_tree(root)


@pytest.mark.parametrize("adds", ["", "- Paint the gangway.\n"])
@story
async def test_without_the_rule_nothing_is_offered(root, project, adds):
    before = read_tree(root)
    async with opening(root, project=str(project)) as person:
        use_editor(person, adds)
        await person.press("4", "G", "P", "enter")
        assert person.sees("Copied. Paste it into CLAUDE.md")
    assert read_tree(root) == before


@story
async def test_a_skill_that_is_saved_later_is_noticed(root, project):
    before = read_tree(project)
    async with opening(root, project=str(project)) as person:
        use_editor(person, "")
        await person.press("4", "G", "P", "j", "j", "j", "enter")
        assert person.app.clipboard.startswith('---\nname: fare-tests\ndescription: "About Tests"')
        assert (read_tree(project), (project / ".claude").exists()) == (before, False)
        write_tree(project, {".claude/skills/fare-tests/SKILL.md": person.app.clipboard})
        await person.until_sees("SKILL.md has the rule")
        await person.press("P", "y")
    assert not (root / "feedback_fare_tests.md").exists()


@story
async def test_a_rule_that_is_there_already_needs_no_editor(root, project):
    write_tree(project, {"CLAUDE.md": PASTED.replace("\n", "\r\n")})
    async with opening(root, project=str(project)) as person:
        await person.press("4", "G", "P")
        assert person.sees("It has the rule already")
        await person.press("enter", "y")
        assert person.app.clipboard == ""
    assert not (root / "feedback_fare_tests.md").exists()


@story
async def test_a_file_in_the_store_is_no_place_for_it(root, project):
    async with opening(root, project=str(project)) as person:
        await person.press("4", "G", "P", "G", "enter")
        await person.type(f"{root}/fares.md\n")
        assert person.sees("inside the store")


@story
async def test_a_secret_never_reaches_the_clipboard(store):
    root = store(indexed({"key.md": note("Key", "Deploy with ghp_" + "a1B2c3D4e5F6" * 3)}))
    async with opening(root) as person:
        await person.press("4", "G", "P")
        assert person.sees("holds a secret")
        assert person.app.clipboard == ""


@story
async def test_reading_again_sees_an_instruction_file_edited_elsewhere(root, project):
    async with opening(root, project=str(project)) as person:
        await person.press("r")
        assert person.sees("Nothing changed on disk.")
        write_tree(project, {"CLAUDE.md": PASTED})
        await person.press("r")
        assert person.sees("Already in the instructions")
