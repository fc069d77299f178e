"""The findings that are listed while the audit goes on."""

import pytest

from memclean.audit.run import first_look
from memclean.model.errors import Blocked
from memclean.review.gathering import Gatherer
from memclean.tui.app import Memclean
from scripts.driver import Person
from tests.stores import audit_of, indexed, note, read_tree
from tests.tui.driver import ORPHANS, request_for, story

DANGLING = {"MEMORY.md": "- [One](one.md) — gone\n- [Two](two.md) — gone too\n", "a.md": note("a")}
OVERTAKEN = {**ORPHANS, "a.md.tmp": "left over"}
MANY = {"MEMORY.md": "".join(f"- [N](gone-{at}.md) — gone\n" for at in range(9))}


@pytest.fixture
def slow_evidence(hold):
    """The audit gets no further than its first look until this is set."""
    return hold(Gatherer, "everything")


def rules_at_first(files):
    audit = audit_of(files)
    early = first_look(audit.store, audit.layout)
    assert early is None or (set(early.findings) <= set(audit.findings) and not early.offers)
    return early and {finding.rule for finding in early.findings}


def test_it_holds_the_critical_findings_or_else_the_warnings():
    assert rules_at_first(DANGLING) == {"dangling-link"}
    assert rules_at_first(ORPHANS) == {"orphan"}
    assert rules_at_first(indexed({"a.md": note("a")})) is None


@story
async def test_they_can_be_read_but_give_no_outcome_and_acting_waits(store, slow_evidence):
    root = store(DANGLING)
    before = read_tree(root)
    async with Memclean(request_for(root)).run_test(size=(140, 44)) as pilot:
        person = Person(pilot.app, pilot)
        await person.until_sees("Findings so far")
        await pilot.press("j", "a")
        await person.until_sees("Repairs follow when the audit is done")
        assert not person.sees("non-converged")
        slow_evidence.set()
        await person.until_sees("- - [Two](two.md)")
        await person.press("n")
        assert person.sees("▌     MEMORY.md:2")
        assert person.sees("non-converged")
        assert not person.sees("so far")
    assert read_tree(root) == before


@story
async def test_they_can_be_unfolded_and_filtered(store, slow_evidence):
    async with Memclean(request_for(store(MANY))).run_test(size=(140, 44)) as pilot:
        person = Person(pilot.app, pilot)
        await person.until_sees("6 more")
        await pilot.press("G", "enter")
        await person.until_sees("MEMORY.md:9")
        await pilot.press("slash", "e", "minus", "7", "enter")
        await person.until_sees("Critical 1")
        slow_evidence.set()
        await person.wait()
        assert person.sees("▌     MEMORY.md:8")


@story
async def test_a_cursor_that_has_not_moved_goes_to_the_most_severe_finding(store, slow_evidence):
    async with Memclean(request_for(store(OVERTAKEN))).run_test(size=(140, 44)) as pilot:
        person = Person(pilot.app, pilot)
        await person.until_sees("Findings so far")
        slow_evidence.set()
        await person.wait()
        assert person.sees("· stray-file")


@story
async def test_an_audit_that_is_blocked_after_them_says_why(store, tmp_path):
    app = Memclean(request_for(store(DANGLING), adopt_from=str(tmp_path / "absent")))
    async with app.run_test() as pilot:
        await Person(app, pilot).wait()
    with pytest.raises(Blocked, match="absent"):
        app.final_reviews()
