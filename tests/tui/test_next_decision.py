"""From one decision to the next."""

import pytest

from memclean.workflow import advice
from memclean.workflow.proposals import edited
from tests.advisors import answer, finding, hand_in
from tests.indexes import long_store
from tests.stores import indexed, note, read_tree, write_tree
from tests.tui.driver import opening, story

TOPIC = indexed(
    {
        "a.md": note("a", "Rebase the feature branch onto trunk before any review.", "feedback"),
        "b.md": note("b", "Reviewers hate a feature branch behind trunk: rebase.", "feedback"),
        "far.md": note("far", "Owns a dog."),
        "z.md": note("z", "Sails on Sundays."),
    }
)
TWINS = finding("duplicate", {"a.md": "Rebase the", "b.md": "Reviewers hate"}, (), ["b.md"])
ORPHAN = {"pets.md": note("Pets", "Cats stay in the car.")}


@story
async def test_an_opinion_comes_first_and_its_topic_is_no_second_decision(store):
    root = store(TOPIC | ORPHAN)
    async with opening(root) as person:
        assert person.sees("2 notes on")
    hand_in(root, TWINS)
    async with opening(root) as person:
        assert person.sees("Topics that the second opinion covers 1")
        assert not person.sees("2 notes on")
        await person.press("a", "y", "a", "y")
        assert person.sees("nothing left to fix")
    assert "b.md" not in read_tree(root)
    assert b"pets.md" in read_tree(root)["MEMORY.md"]


@story
async def test_the_cursor_comes_round_to_a_finding_left_open_before_any_lead(store):
    root = store(TOPIC | ORPHAN)
    hand_in(root, TWINS)
    async with opening(root) as person:
        await person.press("n", "a", "y")
        assert "b.md" in read_tree(root)
        await person.press("a", "y")
    assert "b.md" not in read_tree(root)


@story
async def test_long_hooks_are_shortened_from_their_finding(store):
    files = indexed({"far.md": note("far", "Owns a dog.")})
    files["MEMORY.md"] = files["MEMORY.md"].replace("a hook", "and so on, " * 20 + "done")
    async with opening(store(files)) as person:
        await person.press("a")
        assert person.sees("Long hook 1 of 1")


@story
async def test_a_line_is_kept_in_the_index_from_the_preview_of_a_fold(store):
    left = []
    for keys in ((), ("space",)):
        root = store(long_store(221))
        async with opening(root) as person:
            await person.press("a", *keys, "y")
            left.append(set(read_tree(root)["MEMORY.md"].splitlines()))
            await person.press("u", "y")
    assert len([line for line in left[1] - left[0] if b"(MEMORY-" not in line]) == 1


@story
async def test_a_covered_topic_stays_folded_until_somebody_else_changes_a_note(store):
    root = store(TOPIC)
    async with opening(root) as person:
        workflow = person.workflow
        [part] = advice.plan(workflow.audit).parts
        advice.record(
            workflow, advice.reply_from(workflow.audit, answer(), "x")._replace(part=part)
        )
        first = workflow.store.documents["a.md"]
        workflow.confirm(workflow.preview(edited(first, first.source.replace("any", "each"))))
    async with opening(root) as person:
        assert person.sees("Topics that the second opinion covers 1")
    write_tree(root, {"a.md": TOPIC["a.md"].replace("any", "every")})
    async with opening(root) as person:
        assert not person.sees("second opinion covers")


@pytest.mark.parametrize(("more", "archives"), [({}, True), (ORPHAN, False)])
@story
async def test_an_answer_from_outside_takes_the_cursor_unless_it_is_on_a_decision(
    store, more, archives
):
    root = store(TOPIC | more)
    async with opening(root) as person:
        hand_in(root, TWINS)
        await person.press("r")
        await person.until_sees("Topics that the second opinion covers")
        await person.press("a", "y")
    assert ("b.md" not in read_tree(root)) == archives
