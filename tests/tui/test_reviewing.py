import pytest

from tests.projects import LATER, commit
from tests.stores import indexed, note
from tests.tui.driver import opening, story

NOTES = {
    "bikes.md": note("Bikes", "Bikes ride free.", modified="2025-01-05"),
    "fares.md": note("Fares", "Rounding of `src/fares.py` favours the passenger.", "project"),
    "radio.md": note("Radio", "Call the harbour on channel nine.", status="superseded"),
    "vhf.md": note("VHF", "The harbour now listens on channel twelve."),
}


def queue(person):
    return [note.stem for note in person.app.screen.query_one("#queue").items]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
@story
async def test_the_queue_the_note_and_its_hook_share_the_screen(store, size):
    async with opening(store(indexed(NOTES)), size) as person:
        await person.press("3")
        assert queue(person)[0] == "radio"
        for text in ("vhf.md", "Call the harbour", "Hook radio — a hook", "Against it"):
            assert person.sees(text)
        await person.press("S")
        assert person.sees("oldest first")
        assert queue(person)[0] == "bikes"


@story
async def test_a_note_comes_with_its_neighbours_and_what_the_project_did(store, tmp_path):
    project = tmp_path / "ferry"
    commit(project, {"CLAUDE.md": "Never call the harbour by phone.\n", "src/fares.py": "1\n"})
    commit(project, {"src/fares.py": "22\n"}, subject="Round fares up", when=LATER)
    async with opening(store(indexed(NOTES)), (160, 50), project=str(project)) as person:
        await person.press("3")
        assert person.sees("About VHF  vhf.md")
        assert person.sees("Never call the harbour by phone.  CLAUDE.md:1")
        await person.press(*"j" * queue(person).index("fares"))
        assert person.sees("1 changed what it cites")
        assert person.sees("Round fares up  src/fares.py")


@story
async def test_only_what_was_decided_here_is_counted(store):
    async with opening(store(indexed(NOTES))) as person:
        await person.press("4", "j", "A", "y", "3")
        assert person.sees("0 of 3 reviewed")
        await person.press("A", "y", "space")
        assert person.sees("2 of 3 reviewed")
        await person.press("u", "y")
        assert person.sees("1 of 3 reviewed")
