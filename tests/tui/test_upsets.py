"""Whatever happens, the app stays up, and nothing is lost or written unasked."""

import shutil

import pytest

from memclean.model.errors import Outcome
from memclean.sources.slug import slug_of
from memclean.tui.keys import KEYS, TABS
from tests.stores import read_tree, write_tree
from tests.tui.driver import ORPHANS, opening, story


async def press_every_key(person):
    """Each on each tab, and then Esc. The keys that leave the app are left out."""
    for number, title in enumerate(TABS.values(), 1):
        for key in (*KEYS[title], *(key for key in KEYS["Every tab"] if key.keys in "zuxW")):
            if key.keys != "E" and key.action != "open_store":
                await person.press(str(number), key.keys.split(",")[0], "escape")
    assert person.app.is_running


@story
async def test_every_key_on_an_empty_store(store):
    root = store({})
    async with opening(root, size=(40, 10)) as person:
        await press_every_key(person)
    assert read_tree(root) == {}


@story
async def test_every_key_with_no_store(home, tmp_path, monkeypatch):
    write_tree(home / ".claude" / "projects" / slug_of(tmp_path / "old") / "memory", ORPHANS)
    monkeypatch.chdir(home)
    async with opening(None, size=(40, 10)) as person:
        await press_every_key(person)
        assert person.app.state.workflows == []


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
@story
async def test_quitting_asks_before_it_drops_typed_text(store, key):
    async with opening(store(ORPHANS)) as person:
        await person.hurry(*"ezzz", "ctrl+s")
        await person.press(key)
        assert person.sees("zzz---")
        await person.press(key)
        assert person.sees("Throw your changes away?")
        await person.press(key)
        assert person.sees("zzz---")


@story
async def test_an_edit_that_collides_with_the_agents_can_still_be_applied(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("e", "down", "end", "!")
        (root / "fares.md").write_text(ORPHANS["fares.md"].replace("name: Fares", "name: Tolls"))
        await person.press("ctrl+s", "y")
        assert person.sees("changed meanwhile")
        await person.press("ctrl+s")
        assert person.sees("- name: Tolls")
        await person.press("y")
    assert b"name: Fares!" in read_tree(root)["fares.md"]


@story
async def test_a_merge_goes_on_after_the_agent_wrote_to_one_side(demo):
    async with opening(demo) as person:
        await person.type("/near-dup\nm")
        with (demo / "feedback_tests.md").open("a") as file:
            file.write("\nSeed the quay first.\n")
        await person.press("1", "enter", "y")
        assert person.sees("✗ Seed the quay first.")
        await person.press("l", "G", "space", "enter", "y")
    assert b"Seed the quay first." in read_tree(demo)["feedback_real_db.md"]


@story
async def test_a_store_that_is_removed_ends_blocked(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("a")
        shutil.rmtree(root)
        await person.press("y")
        assert person.sees("Blocked")
        await person.press("escape", "q")
    assert person.app.final_workflows()[0].verdict.outcome is Outcome.BLOCKED
    assert not root.exists()
