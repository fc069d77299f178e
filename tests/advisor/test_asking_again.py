"""A later reading of the whole store."""

import re

import pytest

from memclean.advisor import parts
from tests.advisors import (
    CONFLICT,
    DUPLICATE,
    StandIn,
    advise,
    answer,
    answering,
    drafts,
    finding,
    hand_in,
    opinions,
)
from tests.command import memclean

READ_BEFORE, INVITATION = "This store was read before", "One reading misses some faults"


def keep_the_duplicate(store):
    [duplicate] = [one for one in opinions(store) if one["rule"] == "near-duplicate"]
    assert memclean("keep", store, "--finding", duplicate["id"]).status == 0


def test_a_later_brief_lists_what_is_open_and_what_was_kept(store, tmp_path):
    advisor = answering(tmp_path, CONFLICT, DUPLICATE)
    advise(store, advisor)
    keep_the_duplicate(store)
    advise(store, advisor, "--all")
    first, later = advisor.briefs
    assert READ_BEFORE not in first
    request = later.rpartition("## This request")[2]
    assert READ_BEFORE in request
    assert "- open: conflict (deploy.md, freeze.md): They differ.\n" in request
    assert "- kept: near-duplicate (drinks.md, tea.md): Both say what to drink.\n" in request
    assert later.count("Both say what to drink.") == 1


def test_the_parts_that_a_first_reading_has_not_reached_stay_as_they_are(store, monkeypatch):
    monkeypatch.setattr(parts, "PART_TOKENS", 80)
    first, second = (memclean("brief", store, "--part", number).out for number in "12")
    part = first.rpartition('`part` id is "')[2][:8]
    memclean("advise", store, "--answer", "-", answers=answer(CONFLICT, part=part))
    assert READ_BEFORE in memclean("brief", store).out
    assert memclean("brief", store, "--part", "2").out == second


def test_open_opinions_survive_and_kept_ones_do_not_come_back(store, tmp_path):
    advise(store, answering(tmp_path, CONFLICT, DUPLICATE))
    keep_the_duplicate(store)
    before = opinions(store), drafts(store)
    reworded = {**CONFLICT, "why": "Again.", "edits": []}
    renamed = {**DUPLICATE, "kind": "stale", "why": "In other words."}
    for again in (answer(), answer(reworded, renamed)):
        assert advise(store, StandIn(tmp_path, f"print({again!r})"), "--all").status == 0
        assert (opinions(store), drafts(store)) == before


def test_a_second_reading_is_suggested_between_the_first_one_s_end_and_itself(store, tmp_path):
    advisor = answering(tmp_path, DUPLICATE)
    assert INVITATION not in advise(store, advisor).out + advise(store, advisor).out
    keep_the_duplicate(store)
    assert f"{INVITATION}: `memclean advise --all`" in advise(store, advisor).out
    assert len(advisor.briefs) == 1
    assert INVITATION not in advise(store, advisor, "--all").out + advise(store, advisor).out


@pytest.mark.parametrize(("count", "is_suggested"), [(2, False), (3, True)])
def test_another_is_suggested_while_the_last_found_several_faults(
    store, tmp_path, count, is_suggested
):
    quotes = [{"deploy.md": "Friday"}, {"freeze.md": "Tuesdays"}, {"tea.md": "green"}]
    minor = {**finding("stale", {"drinks.md": "sencha"}), "minor": True}
    advisor = answering(tmp_path, minor, *(finding("stale", quote) for quote in quotes[:count]))
    hand_in(store, part=re.search(r'id is "(\w+)"', memclean("brief", store).out)[1])
    advise(store, advisor, "--all")
    assert INVITATION not in advise(store, advisor).out
    for opinion in opinions(store):
        if opinion["severity"] == "warning":
            memclean("keep", store, "--finding", opinion["id"])
    assert (INVITATION in advise(store, advisor).out) is is_suggested
