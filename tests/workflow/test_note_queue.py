import os

import pytest

from memclean.workflow.keeping import KeepOptions
from memclean.workflow.note_queue import Order, keep_notes, queue_of
from memclean.workflow.request import Request
from memclean.workflow.workflow import Workflow
from tests.stores import NOW, WRITTEN, indexed, note, write_tree


@pytest.fixture
def store(tmp_path):
    notes = {
        "a.md": note("a", "Drinks green tea."),
        "b.md": note("b", "The deadline is 2026-07-01.", "project"),
        "c.md": note("c", "Cycles to the office."),
    }
    store = write_tree(tmp_path / "memory", indexed(notes))
    os.utime(store / "c.md", (WRITTEN.timestamp() - 90 * 86_400,) * 2)
    return store


def running_app(store):
    return Workflow(Request(str(store), no_sessions=True, now=NOW), may_write=True)


def waiting(store):
    return [note.path for note in queue_of(running_app(store)).waiting]


def test_the_note_with_most_against_it_comes_first_and_says_why(store):
    queue = queue_of(running_app(store))
    assert [note.path for note in queue.waiting] == ["b.md", "a.md", "c.md"]
    assert queue.why_next("b.md").startswith("The deadline 2026-07-01 passed")
    assert queue.why_next("c.md") == "Nothing is known against it."


def test_by_age_the_stalest_comes_first_and_evidence_breaks_a_tie(store):
    queue = queue_of(running_app(store), Order.AGE)
    assert [note.path for note in queue.waiting] == ["c.md", "b.md", "a.md"]


def test_a_review_is_resumed_with_skipped_notes_last(store):
    workflow = running_app(store)
    workflow.remembered.skip("c.md")
    keep_notes(workflow, ["b.md"], KeepOptions())
    assert (waiting(store), queue_of(running_app(store)).done) == (["a.md", "c.md"], 1)


def test_keeping_a_note_answers_the_doubt_about_it(store):
    keep_notes(running_app(store), ["b.md"], KeepOptions())
    assert [finding.rule for finding, _ in running_app(store).audit.kept] == ["past-date"]


def test_a_kept_note_comes_up_again_when_it_changes(store):
    keep_notes(running_app(store), ["a.md"], KeepOptions())
    write_tree(store, {"a.md": note("a", "Drinks black tea.")})
    assert "a.md" in waiting(store)


def test_a_tracker_and_a_record_of_finished_work_come_before_a_plain_note(store):
    about = {"d.md": "Status of the migration", "e.md": "Search shipped"}
    notes = {name: note(name[0], f"{name[0]}!", "project", text) for name, text in about.items()}
    write_tree(store, indexed({"a.md": note("a", "Drinks green tea."), **notes}))
    queue = queue_of(running_app(store))
    assert queue.waiting[-1].path == "a.md"
    assert queue.why_next("d.md").startswith("Tracks the state")
    assert queue.why_next("e.md") == "Records finished work."
