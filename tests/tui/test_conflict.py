"""A conflict that has been dealt with does not ask for a second decision."""

from memclean.advisor.findings import opinion_behind
from memclean.workflow.proposals import edited
from tests.advisors import answer, finding, hand_in
from tests.command import memclean
from tests.stores import WRITTEN, indexed, note, read_tree
from tests.tui.driver import opening, story

QUOTES = {
    "a.md": "Deploy on Fridays, from the blue host.",
    "b.md": "Releases wait for Monday.",
    "c.md": "Nothing ships before a weekend.",
}
OPENINGS = {"a.md": "Tag it first.", "b.md": "Ask the captain.", "c.md": "Pagers are off."}


def disputed(store):
    notes = {path: note(path[0], f"{OPENINGS[path]}\n\n{text}") for path, text in QUOTES.items()}
    root = store(indexed(notes))
    memclean("advise", root, "--answer", "-", answers=answer(finding("conflict", QUOTES)))
    return root


def opinions(workflow):
    return [found for found in workflow.audit.findings if found.advisor]


@story
async def test_an_edit_leads_to_the_other_notes_and_leaves_a_lead(store):
    async with opening(disputed(store)) as person:
        workflow = person.app.state.workflow
        first = workflow.store.documents["a.md"]
        effect = workflow.preview(edited(first, first.source.replace("Fri", "Mon"))).effect
        assert (len(effect.resolves), effect.creates) == (1, ())
        await person.press("e", "enter", "delete", "ctrl+s", "y")
        assert person.sees("The same conflict also quotes these")
        assert person.sees(QUOTES["b.md"])
        await person.press("escape")
        assert person.sees("Left to check")
        [rest] = opinions(workflow)
        assert (rest.severity, rest.is_lead, rest.path) == ("info", True, "b.md")
        assert rest.message == opinion_behind(workflow.store, rest).why
        told = memclean("advise", workflow.location.root, "--answer", "-", answers=answer())
        assert "0 opinions are open, and 1 left to check" in told.out


@story
async def test_a_settled_conflict_is_not_kept_and_an_undo_brings_it_back(store):
    async with opening(disputed(store)) as person:
        workflow = person.app.state.workflow
        await person.press("a", "2", "1", "enter", "y")
        assert (opinions(workflow), workflow.audit.kept, workflow.kept) == ([], (), [])
        await person.press("u", "y")
        assert [found.severity for found in opinions(workflow)] == ["warning"]


@story
async def test_the_result_of_choosing_a_sentence_can_be_edited(store):
    root = disputed(store)
    async with opening(root, (80, 24)) as person:
        await person.press("a", "2", "1", "enter", "e", "escape")
        assert person.sees("Let this hold")
        await person.press("e")
        assert person.sees(f"Does not hold: “{QUOTES['a.md']}”")
        await person.press("down", "end")
        await person.type("Use blue.")
        await person.press("ctrl+s", "y")
        assert not opinions(person.app.state.workflow)
    text = read_tree(root)["a.md"].decode()
    assert "Use blue." in text
    assert "Fridays" not in text


@story
async def test_a_second_quote_in_the_edited_note_is_offered_with_its_old_date(store):
    root = store(
        indexed(
            {
                "a.md": note("a", "Ship on Fridays.\n\nWeekends suit us."),
                "b.md": note("b", QUOTES["b.md"]),
            }
        )
    )
    opinion = finding("conflict", {"a.md": "Ship on Fridays.", "b.md": QUOTES["b.md"]})
    opinion["quotes"] += finding("conflict", {"a.md": "Weekends suit us."})["quotes"]
    hand_in(root, opinion)
    async with opening(root, (80, 24)) as person:
        await person.press("e", "enter", "delete", "ctrl+s", "y")
        assert person.sees("The same conflict also quotes these")
        assert person.sees("Weekends suit us.")
        assert person.sees(f"a.md:8  {WRITTEN.date()} ")


FRIDAYS = "Deploy releases on Fridays"


def two_sided(store, body, description=FRIDAYS, hook=f"{FRIDAYS}; pagers stay on", more=()):
    index = f"- [a](a.md) — {hook}\n- [b](b.md) — when to ship\n"
    a, b = note("a", body, description=description), note("b", QUOTES["b.md"])
    root = store({"MEMORY.md": index, "a.md": a, "b.md": b})
    opinion = finding("conflict", {"b.md": QUOTES["b.md"], "a.md": "deploy releases on Fridays"})
    opinion["quotes"] += [{"path": path, "text": text} for path, text in more]
    hand_in(root, opinion)
    return root


@story
async def test_a_side_is_chosen_in_three_keys_and_its_summaries_are_mended(store):
    body = (
        "We deploy releases on Fridays. The CI host is blue.\n\nWeekends suit us; tags are signed."
    )
    root = two_sided(store, body, more=[("a.md", "Weekends suit us")])
    async with opening(root, (80, 24)) as person:
        await person.press("a", "1")
        assert person.sees(f"[x] Take out of the description “{FRIDAYS}”")
        assert person.sees("[ ] Take out “Weekends suit us")
        await person.press("down", "space", "y")
        assert not opinions(person.app.state.workflow)
    files = read_tree(root)
    rest = note("a", "The CI host is blue.\n\ntags are signed.", description="The CI host is blue")
    assert files["a.md"].decode() == rest
    assert files["MEMORY.md"].decode().startswith("- [a](a.md) — pagers stay on\n")


@story
async def test_a_note_with_another_fact_stays_and_an_unticked_description_too(store):
    root = two_sided(store, "We deploy releases on Fridays. The CI host is blue.")
    async with opening(root, (80, 24)) as person:
        await person.press("a", "1")
        assert person.sees("[ ] Archive a.md")
        await person.press("down", "down", "space")
        assert person.sees("The description of a.md stays")
        await person.press("y")
    assert read_tree(root)["a.md"].decode() == note(
        "a", "The CI host is blue.", description=FRIDAYS
    )


@story
async def test_a_quoted_hook_and_description_lose_only_what_was_quoted(store):
    root = two_sided(
        store,
        "The CI host is blue.\n\nWe deploy releases on Fridays.",
        "Ship before weekends. Host colours",
        "host colours; ship late in the week",
        [("a.md", "Ship before weekends"), ("MEMORY.md", "ship late in the week")],
    )
    async with opening(root, (80, 24)) as person:
        await person.press("a", "1", "down", "space", "y")
    files = read_tree(root)
    assert files["a.md"].decode() == note("a", "The CI host is blue.", description="Host colours")
    assert files["MEMORY.md"].decode().startswith("- [a](a.md) — host colours\n")


@story
async def test_a_tick_shows_all_that_goes_and_the_preview_what_refers_back(store):
    body = (
        "The CI host is blue. We deploy releases on Fridays, once the long nightly suite has"
        " passed — tags are signed. Verified it still catches typos."
    )
    async with opening(two_sided(store, body, "Hosts", "hosts"), (80, 24)) as person:
        await person.press("a", "1")
        assert person.sees("[x] Take out “We deploy releases on Fridays, once")
        assert person.sees("signed.” a.md")
        assert person.sees("This stays in a.md, and may refer to what goes: “Verified it")


@story
async def test_a_merge_is_offered_for_notes_in_conflict(store):
    root = disputed(store)
    async with opening(root, (160, 34)) as person:
        assert person.sees("m merge")


@story
async def test_no_merge_is_offered_for_a_hook_and_its_note(store):
    hook, body = "ships sail on any day", "Ferries rest in winter."
    root = store({"MEMORY.md": f"- [D](d.md) — {hook}\n", "d.md": note("D", body)})
    hand_in(root, finding("conflict", {"MEMORY.md": hook, "d.md": body}))
    async with opening(root, (160, 34)) as person:
        assert person.sees("choose the sentence")
        assert not person.sees("m merge")


@story
async def test_the_page_keys_turn_the_diff_while_all_ticks_are_in_sight(store):
    filler = "Berths are swept daily. " * 60
    notes = {path: note(path[0], f"{filler}{text}") for path, text in QUOTES.items()}
    root = store(indexed(notes))
    hand_in(root, finding("conflict", QUOTES))
    async with opening(root, (80, 24)) as person:
        await person.type("/conflict\n")
        await person.press("a", "2", "1", "enter", "z")
        screen = person.app.screen
        ticks, diff = screen.query_one("#items"), screen.query_one("Pager")
        await person.press("pagedown")
        assert (ticks.cursor, diff.scroll_y > 0) == (0, True)
        await person.press("pageup")
        assert diff.scroll_y == 0
