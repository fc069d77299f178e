import asyncio
from contextlib import suppress

import psutil
import pytest

from tests.advisors import (
    CONFLICT,
    DUPLICATE,
    EITHER,
    FILES,
    StandIn,
    answer,
    answering,
    finding,
    hand_in,
)
from tests.command import apply, memclean
from tests.platforms import posix_only
from tests.stores import indexed, note, read_tree
from tests.tui.driver import opening, story


def child_commands():
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            yield " ".join(child.cmdline())


@story
async def test_the_store_is_sent_after_a_yes_and_a_draft_is_applied_after_another(store, tmp_path):
    root, advisor = store(FILES), answering(tmp_path, CONFLICT).configure()
    async with opening(root, (80, 24)) as person:
        await person.press("O")
        assert person.sees("4 of 4 notes")
        await person.press("enter")
        assert not advisor.briefs
        await person.press("O", "y")
        await person.until_sees("gave 1 opinion")
        await person.wait()
        assert person.sees("Release every Friday afternoon.")
        assert person.sees("we ship on Tuesdays now.")
        await person.press("a")
        assert person.sees("deploy.md loses all or part of")
        assert b"Friday" in read_tree(root)["deploy.md"]
        await person.press("y")
    assert b"Release on Tuesdays." in read_tree(root)["deploy.md"]


@story
async def test_a_minor_opinion_waits_under_tidying_and_is_applied_like_any(store):
    root = store(FILES)
    hand_in(root, {**CONFLICT, "minor": True}, DUPLICATE)
    async with opening(root, (80, 24)) as person:
        assert person.sees("Tidying 1")
        await person.press("a", "y")
        assert "drinks.md" not in read_tree(root)
        assert b"Friday" in read_tree(root)["deploy.md"]
        await person.press("a", "y")
    assert b"Release on Tuesdays." in read_tree(root)["deploy.md"]


@story
async def test_no_way_of_a_conflict_is_taken_until_the_person_chooses(store):
    root = store(FILES)
    hand_in(root, EITHER)
    async with opening(root, (80, 24)) as person:
        await person.press("a")
        assert person.sees("repair is preselected")
        await person.press("left")
        assert person.sees("▶Fridays")
        await person.press("a", "y")
    assert b"Tuesdays" not in read_tree(root)["freeze.md"]
    assert b"Friday" in read_tree(root)["deploy.md"]


@story
async def test_the_preview_names_another_opinion_that_the_draft_ends(store):
    root = store(FILES)
    hand_in(root, CONFLICT, finding("stale", {"deploy.md": "afternoon"}, why="It is mornings now."))
    async with opening(root, (80, 24)) as person:
        await person.press("a")
        await person.until_sees("ends the opinion: It is mornings now.")
        assert not person.sees("ends the opinion: They differ.")


@story
async def test_a_draft_can_be_edited_first(store):
    root = store(FILES)
    hand_in(root, DUPLICATE)
    async with opening(root) as person:
        await person.press("e", "end")
        await person.type(" Steep it at 70 degrees.")
        await person.press("ctrl+s")
        assert person.sees("and edited by you")
        assert person.sees("Loses code: `kettle --low`")
        assert not person.sees("Loses numbers")
        await person.press("n")
        assert person.sees("Likes sencha. Steep it at 70 degrees.")
        await person.press("ctrl+s", "y")
    assert read_tree(root)["tea.md"].endswith(b"tea. Likes sencha. Steep it at 70 degrees.\n")
    assert "drinks.md" not in read_tree(root)


@pytest.mark.parametrize("way_out", [("O", "y"), ("q",)])
@story
async def test_the_app_works_while_it_waits_and_leaves_no_command_behind(store, tmp_path, way_out):
    advisor = StandIn(tmp_path, "time.sleep(600)").configure()
    async with opening(store(FILES)) as person, asyncio.timeout(120):
        await person.press("O", "y", "4")
        await person.until_sees("O cancels")
        assert person.sees("freeze")
        while not advisor.briefs:
            await asyncio.sleep(0.01)
        await person.press(*way_out)
        while any("stand-in" in line for line in child_commands()):
            await asyncio.sleep(0.01)
        assert not person.app.state.background


@story
async def test_a_failure_is_shown_with_what_came_before_it(store, tmp_path):
    StandIn(tmp_path, f"print({answer(CONFLICT, DUPLICATE)[:-30]!r})").configure()
    async with opening(store(FILES)) as person:
        await person.press("O", "y")
        await person.until_sees("cut off")
        await person.press("escape")
        assert person.sees("They differ.")


@pytest.mark.parametrize(
    ("keys", "question", "asked"),
    [
        (("/", *"overlap", "enter"), "draft the merge of", "asks you to merge"),
        (("2", "g"), "shorten 1 hook", "asks you to shorten"),
        (("4", "G"), "review ", "asks only about"),
    ],
)
@story
async def test_one_key_asks_about_what_is_under_the_cursor(store, tmp_path, keys, question, asked):
    files = indexed(
        {
            "a.md": note(
                "a", "Rebase the feature branch onto trunk before any review.", "feedback"
            ),
            "b.md": note("b", "Reviewers hate a feature branch behind trunk: rebase.", "feedback"),
            "far.md": note("far", "Owns a dog."),
            "z.md": note("z", "Sails on Sundays."),
        }
    )
    files["MEMORY.md"] = files["MEMORY.md"].replace("a hook", "and so on, " * 20, 1)
    advisor = answering(tmp_path).configure()
    async with opening(store(files)) as person:
        await person.press(*keys, "o")
        assert person.sees(question)
        await person.press("y")
        await person.until_sees("found nothing to change")
        assert not person.workflow.store.evidence.opinions.seen
    assert asked in advisor.briefs[0]
    assert not ("Owns a dog" in advisor.briefs[0] and "Sails on" in advisor.briefs[0])


@posix_only
@story
async def test_an_installed_agent_is_offered_but_never_started_unasked(
    store, tmp_path, monkeypatch
):
    root = store(FILES)
    async with opening(root) as person:
        assert not person.sees("asks claude")
        await person.press("O")
        assert person.sees("Neither claude nor codex is installed")
    advisor = StandIn(tmp_path, "", "claude").install(monkeypatch)
    async with opening(root) as person:
        assert person.sees("O asks claude for a second opinion.")
        await person.press("O")
        assert person.sees("Ask claude to review this memory?")
    assert not advisor.briefs


@pytest.mark.parametrize(("keys", "is_whole"), [((), True), (("down",), False)])
@story
async def test_a_second_reading_is_suggested_after_the_last_opinion(
    store, tmp_path, keys, is_whole
):
    root, advisor = store(FILES), answering(tmp_path, CONFLICT).configure()
    async with opening(root, (80, 24)) as person:
        await person.press("O", "y")
        await person.until_sees("gave 1 opinion")
        await person.wait()
        assert not person.sees("O asks for another.")
        await person.press("a", "y")
        assert person.sees("O asks for another.")
    async with opening(root, (80, 24)) as person:
        assert person.sees("O asks for another.")
        assert len(advisor.briefs) == 1
        await person.press("O", *keys, "enter", "y")
        await person.until_sees("passed the checks")
    assert ("This store was read before" in advisor.briefs[1]) is is_whole


@story
async def test_the_consent_dialog_is_as_tall_as_its_words(store, tmp_path):
    answering(tmp_path).configure()
    async with opening(store(FILES), (160, 50)) as person:
        await person.press("O")
        assert person.sees("4 of 4 notes")
        assert person.app.screen.box.size.height < 25


@story
async def test_the_repair_pane_shows_a_wrapped_effect_line_to_its_end(store):
    root = store(FILES)
    hand_in(root, {**CONFLICT, "edits": [], "archive": ["deploy.md"]})
    async with opening(root, (60, 24)) as person:
        await person.until_sees("not checked")


@story
async def test_both_sides_of_an_opinion_with_many_quotes_come_first(store):
    root = store(FILES)
    ours, theirs = CONFLICT["quotes"]
    more = {"path": "deploy.md", "text": "See [drinks](drinks.md) too."}
    hand_in(root, {**CONFLICT, "quotes": [ours, more, theirs]})
    async with opening(root, (80, 24)) as person:
        assert any("Release every" in r and "we ship" in r for r in person.screen.splitlines())


@story
async def test_a_third_reading_is_suggested_to_one_who_opened_after_the_first(store, tmp_path):
    root = store(FILES)
    memclean("advise", root, "--advisor", answering(tmp_path, CONFLICT).command, "--yes")
    apply("advised", root)
    words = {"freeze.md": "now", "tea.md": "green", "drinks.md": "sencha"}
    later = [finding("stale", {path: old}, [(path, old, "new")]) for path, old in words.items()]
    StandIn(tmp_path, f"print({answer(*later)!r})", "later").configure()
    async with opening(root, (80, 24)) as person:
        await person.press("O", "enter", "y")
        await person.until_sees("gave 3 opinions")
        await person.wait()
        await person.press("a", "y", "a", "y")
        assert not person.sees("O asks for another.")
        await person.press("a", "y")
        assert person.sees("O asks for another.")
