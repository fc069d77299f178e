"""Settling an opinion that has no draft."""

import sys
from contextlib import nullcontext

import pytest

from tests.advisors import FILES, answer, finding, hand_in, opinions
from tests.command import memclean
from tests.platforms import command_line
from tests.stores import indexed, note, read_tree, write_tree
from tests.tui.driver import opening, story

QUOTES = {
    "a.md": "Copy it up by hand.",
    "b.md": "Uploads are the quick way.",
    "c.md": "Only the pipeline deploys.",
    "d.md": "Nothing ships outside CI.",
}
NOTES = indexed({path: note(path[0], f"On {path[0]}.\n\n{said}") for path, said in QUOTES.items()})


@pytest.fixture
def root(store):
    root = store(NOTES)
    hand_in(root, finding("conflict", QUOTES))
    return root


def quoted(root):
    return [[clue["path"] for clue in one["evidence"] if clue["path"]] for one in opinions(root)]


def test_a_conflict_lasts_while_two_of_its_quotes_do(root):
    write_tree(root, {"a.md": note("a"), "b.md": note("b", f"{QUOTES['b.md']} Be careful.")})
    assert quoted(root) == [["b.md", "c.md", "d.md"]]
    write_tree(root, {"b.md": note("b"), "c.md": note("c")})
    assert quoted(root) == []


@story
async def test_only_the_marked_sentences_go_and_the_rest_is_not_asked_again(root):
    async with opening(root, (80, 24)) as person:
        await person.press("a", "3", "enter")
        assert person.sees("Which of the others go?")
        await person.press("i", "4", "enter", "y")
        files = read_tree(root)
        assert [path for path, said in QUOTES.items() if said.encode() in files[path]] == [
            "c.md",
            "d.md",
        ]
        assert quoted(root) == []
        await person.press("u", "y")
    assert quoted(root) == [list(QUOTES)]


@story
async def test_a_duplicate_without_a_draft_opens_the_merge(store):
    root = store(FILES)
    hand_in(root, finding("duplicate", {"drinks.md": "Likes sencha.", "tea.md": "green tea"}))
    async with opening(root) as person:
        await person.press("a", "2", "enter", "y")
    assert "archive/drinks.md.archived" in read_tree(root)


@pytest.mark.parametrize("keys", [("a", "1", "y"), ("e", "j", "enter")])
@story
async def test_a_side_in_the_instructions_opens_the_persons_editor(store, tmp_path, keys):
    rules = "- Always squash the commits before merging a branch.\n"
    opposite = rules.replace("Always", "Never")
    project = write_tree(tmp_path / "ferry", {"CLAUDE.md": rules + opposite})
    script = f"import sys; open(sys.argv[1], 'w').write({rules!r})"
    async with opening(store(NOTES), project=str(project)) as person:
        person.app.suspend = nullcontext
        person.app.state.editor_environment["VISUAL"] = command_line(sys.executable, "-c", script)
        await person.type("/conflict\n")
        await person.press(*keys)
        assert (project / "CLAUDE.md").read_text(encoding="utf-8") == rules
        assert not [f for f in person.workflow.audit.findings if f.rule == "conflict"]


@story
async def test_an_opinion_on_the_instructions_opens_them_and_not_the_note(store, tmp_path):
    project = write_tree(tmp_path / "ferry", {"CLAUDE.md": "We sail on Mondays.\n"})
    root = store(indexed({"days.md": note("days", "Monday sailings ended in May.")}))
    quotes = {"CLAUDE.md": "We sail on Mondays.", "days.md": "Monday sailings ended"}
    given = answer(finding("stale", quotes))
    memclean("advise", root, "--project", project, "--answer", "-", answers=given)
    script = "import sys; open(sys.argv[1], 'w').write('We sail on Fridays.')"
    async with opening(root, project=str(project)) as person:
        person.app.suspend = nullcontext
        person.app.state.editor_environment["VISUAL"] = command_line(sys.executable, "-c", script)
        await person.press("e", "down", "enter")
        assert person.sees("CLAUDE.md changed")
        assert not [f for f in person.workflow.audit.findings if f.advisor]


@story
async def test_two_quotes_of_the_file_that_holds_are_not_taken_to_agree(store):
    root = store(indexed({"a.md": note("a", "Ask first.\n\nNever ask."), "b.md": note("b", "Hi.")}))
    quotes = [("a.md", "Ask first."), ("a.md", "Never ask."), ("b.md", "Hi.")]
    listed = [{"path": path, "text": text} for path, text in quotes]
    hand_in(root, {**finding("conflict", {}), "quotes": listed})
    async with opening(root) as person:
        await person.press("a", "1")
        assert person.sees("Which of the others go?")
