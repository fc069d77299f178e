"""Keys that come faster than the app acts on them, or while it works."""

import pytest

from memclean.model.errors import Blocked
from memclean.tui.app import Memclean
from memclean.workflow.workflow import Workflow
from scripts.driver import Person
from tests.stores import indexed, note, read_tree
from tests.tui.driver import ORPHANS, opening, request_for, story


@story
async def test_a_filter_typed_at_once_runs_no_command(demo):
    before = read_tree(demo)
    async with opening(demo) as person:
        await person.type("/Deploy")
        assert person.sees("Esc shows all")
        assert not person.sees("MEMORY.md:19")
    assert read_tree(demo) == before


@story
async def test_keys_typed_ahead_act_in_order(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.hurry(*"a", "space", *"yAyuy")
        assert [decision.applied for decision in person.workflow.decisions] == [True] * 3
    files = read_tree(root)
    assert b"(pets.md)" in files["MEMORY.md"]
    assert b"fares.md" not in files["MEMORY.md"]
    assert "fares.md" in files


@story
async def test_text_typed_ahead_lands_on_the_line_that_the_editor_opens_at(store):
    root = store(indexed({"tides.md": note("Tides", "tides close the slipway.")}))
    async with opening(root) as person:
        await person.hurry(*"3eSpring ", "ctrl+s", "y")
    assert b"\nSpring tides close" in read_tree(root)["tides.md"]


@story
async def test_a_second_y_does_not_confirm_a_group_that_changed(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.press("D")
        (root / "fares.md").write_text(ORPHANS["fares.md"] + "Pensioners pay half.\n")
        await person.hurry("y", "y")
        assert person.sees("The store changed meanwhile")
    assert "fares.md" in read_tree(root)


@story
async def test_a_second_y_does_not_prune(demo):
    async with opening(demo) as person:
        await person.hurry("e", "ctrl+k", "ctrl+s", "y", "y")
        assert person.sees("snapshots still hold it")


@story
async def test_words_meant_for_a_refused_dialog_run_no_command(store):
    root = store(ORPHANS)
    before = read_tree(root)
    async with opening(root) as person:
        await person.type("mDy")
        assert person.sees("about one file")
    assert read_tree(root) == before


@story
async def test_quitting_right_after_y_still_applies_the_group(store):
    root = store(ORPHANS)
    async with opening(root) as person:
        await person.hurry(*"ayq")
    assert b"(pets.md)" in read_tree(root)["MEMORY.md"]


@pytest.fixture
def slow_start(hold):
    """No store is read until this is set."""
    return hold(Workflow, "__init__")


@story
async def test_while_it_loads_looking_works_and_acting_waits(store, slow_start):
    root = store(ORPHANS)
    async with Memclean(request_for(root)).run_test() as pilot:
        person = Person(pilot.app, pilot)
        await person.until_sees("Reading the store")
        await pilot.press("?")
        await person.until_sees("Nothing is written until")
        await pilot.press("escape", "a")
        slow_start.set()
        await person.until_sees("+ - [Fares](fares.md)")


@story
async def test_quitting_before_the_audit_is_done_ends_blocked(store, slow_start):
    app = Memclean(request_for(store(ORPHANS)))
    async with app.run_test() as pilot:
        await Person(app, pilot).until_sees("Reading the store")
        await Person(app, pilot).hurry("a", "ctrl+c")
    with pytest.raises(Blocked, match="quit before the audit was done"):
        app.final_workflows()
