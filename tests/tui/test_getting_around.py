"""The palette, scrolling, and what is put forward for a lead."""

from memclean.tui.keys import KEYS
from tests.stores import indexed, note, read_tree
from tests.tui.driver import ORPHANS, opening, story

LONG = "\n\n".join(
    f"Paragraph {at} " + "runs on and on " * 30 + f"to end-{at}." for at in range(60)
)


@story
async def test_the_palette_runs_a_command_by_its_name(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("ctrl+p")
        await person.type("archive the note")
        await person.until_sees("or bring an archived one back")
        await person.press("enter")
        await person.until_sees("Archive fares.md")
        await person.press("y")
    assert "fares.md" not in read_tree(root)


@story
async def test_the_palette_does_not_open_over_a_preview(store):
    async with opening(store(ORPHANS)) as person:
        await person.press("a", "ctrl+p")
        assert person.sees("+ - [Fares](fares.md)")
        assert not person.sees("Search for commands")


def test_an_id_names_one_set_of_keys():
    keys = [key for scope in KEYS.values() for key in scope]
    assert len({key.id for key in keys}) == len({(key.id, key.keys) for key in keys})


@story
async def test_paging_through_a_wrapped_note_skips_nothing(store):
    async with opening(store(indexed({"long.md": note("Long", LONG)})), (80, 24)) as person:
        await person.press("3", "z", "G")
        assert person.sees("end-59.")
        seen = ""
        for _ in range(5):
            seen += person.screen
            await person.press("pageup")
        assert [at for at in range(52, 60) if f"end-{at}." not in seen] == []
        await person.press("g", "pagedown")
        assert person.sees("end-2.")
