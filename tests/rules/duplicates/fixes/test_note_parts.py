"""Parts of several notes are put together, each where it belongs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memclean.model.snapshot import StoreFile
from memclean.rules.duplicates.fixes.note_parts import assembled, parts_of
from memclean.store.document import Document

HEAD = "---\nname: A\n---\n"
FULL = "Use the real database.\n\n**Why:** Mocks hid a bug.\n\n**How to apply:** Start it first.\n"


def document(body, path="a.md"):
    return Document(path, StoreFile((HEAD + body).encode()))


def joined(own, other, without=(), path="b.md"):
    note, offered = document(own), parts_of(document(other, path))
    chosen = [part for part in (*parts_of(note), *offered) if part.text not in without]
    return assembled(note, chosen, offered).removeprefix(HEAD)


def test_a_passage_joins_the_section_of_its_name():
    other = "No mocks.\n\n**Why:** It is quick enough.\n**How to apply:** Use a fixture.\n"
    assert joined(FULL, other, ["No mocks.", "Start it first."]) == (
        "Use the real database.\n\n**Why:** Mocks hid a bug.\n\nIt is quick enough.\n\n"
        "**How to apply:** Use a fixture.\n"
    )


def test_steps_join_the_steps_and_not_a_remark_that_follows_them():
    own = "**How to apply:**\n- Fetch.\n\n**Trap:** It may be refused.\n\nThen wait.\n"
    other = "**How to apply:**\n- Rebase.\n\n**Tip.** Do it early.\n"
    assert joined(own, other) == (
        "**How to apply:**\n- Fetch.\n- Rebase.\n\n**Trap:** It may be refused.\n\nThen wait.\n\n"
        "**Tip.** Do it early.\n"
    )


def test_a_missing_why_comes_before_how_to_apply():
    own = "Use the real database.\n\n**How to apply:** Start it first.\n"
    assert joined(own, "**Why:** Mocks hid a bug.\n") == FULL


def test_missing_sections_are_added_in_order():
    other = "**How to apply:** Start it first.\n\n**Why:** Mocks hid a bug.\n"
    assert joined("Use the real database.\n", other) == FULL


def test_a_section_that_loses_everything_loses_its_label():
    assert joined(FULL, "", ["Mocks hid a bug."]) == (
        "Use the real database.\n\n**How to apply:** Start it first.\n"
    )


def test_items_of_a_list_are_taken_one_by_one_but_code_is_not_cut():
    own, other = "- one\n- two\n", "- three\n\n```\n- a\n- b\n```\n"
    assert joined(own, other, ["- two"]) == "- one\n- three\n\n```\n- a\n- b\n```\n"


def test_links_keep_working_from_another_folder():
    assert "(sub/c.md)" in joined("One.\n", "See [c](c.md).\n", path="sub/b.md")


BLOCKS = ["# Title", "## Steps", "Text a.", "- x\n- y", "**Why:** w", "```\nc\n```", "Lead:"]
BODIES = st.lists(st.sampled_from(BLOCKS), max_size=6).map(lambda some: "\n\n".join(some) + "\n")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(BODIES, BODIES)
def test_no_chosen_part_is_lost_and_no_choice_changes_nothing(own, other):
    note, offered = document(own), parts_of(document(other, "b.md"))
    assert assembled(note, parts_of(note), offered) == note.source
    result = joined(own, other)
    texts = [part.text for part in (*parts_of(note), *offered)]
    assert all(result.count(text) >= texts.count(text) for text in texts)


@pytest.mark.parametrize("label", ["**Why:**", "**Why** :", "**Why :**"])
@pytest.mark.parametrize(
    ("reason", "paragraph"),
    [
        ("it's quick.", "It's quick."),
        ("*never* slow.", "*Never* slow."),
        ("run.sh is quick.", "run.sh is quick."),
        ("pnpm is quick: `pnpm i`.", "pnpm is quick: `pnpm i`."),
    ],
)
def test_what_ran_on_from_its_label_becomes_a_paragraph_under_ours(label, reason, paragraph):
    own = "**Why:** mocks hid a bug.\n\nRelated: [[c]].\n"
    assert joined(own, f"{label} {reason}\n") == own.replace("Related", f"{paragraph}\n\nRelated")


@pytest.mark.parametrize("label", ["**How to apply:**\n", "## How to apply\n\n"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_label_above_subheadings_takes_the_steps_and_follows_the_reasons(label, gap):
    own = f"A rule.\n\n{label.strip()}{gap}### On main\nRebase.\n"
    assert joined(own, "**Why:** It broke.\n\n**How to apply:** Fetch.\n") == (
        f"A rule.\n\n**Why:** It broke.\n\n{label}Fetch.\n\n### On main\nRebase.\n"
    )
