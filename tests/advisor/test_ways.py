"""A conflict that only the owner can decide, with a draft for each answer."""

import pytest

from tests.advisors import EITHER, drafts, hand_in, opinions, way
from tests.command import memclean
from tests.stores import read_tree


def take(store, group):
    assert memclean("apply", store, "--confirm", group["id"], "--format", "json").json["applied"]


@pytest.mark.parametrize(
    ("holds", "changed", "same"),
    [("Tuesdays", "deploy.md", "freeze.md"), ("Fridays", "freeze.md", "deploy.md")],
)
def test_each_way_is_a_group_that_ends_the_opinion(store, holds, changed, same):
    before = read_tree(store)
    hand_in(store, EITHER)
    [group] = [one for one in drafts(store) if one["title"].startswith(f"“{holds}” holds")]
    take(store, group)
    after = read_tree(store)
    assert (after[changed] != before[changed], after[same] == before[same]) == (True, True)
    assert opinions(store) == []


def test_a_way_that_only_adds_an_exception_ends_the_opinion_too(store):
    addition = way("Both", "deploy.md", "See [drinks]", "Except in a freeze.\nSee [drinks]")
    hand_in(store, {**EITHER, "ways": [addition]})
    take(store, drafts(store)[0])
    assert opinions(store) == []


@pytest.mark.parametrize("bad", [way("Never", "../a.md", "a", "b"), {"holds": 1}])
def test_one_bad_way_leaves_none_so_that_the_choice_is_never_slanted(store, bad):
    hand_in(store, {**EITHER, "ways": [EITHER["ways"][0], bad]})
    assert (len(opinions(store)), drafts(store)) == (1, [])
