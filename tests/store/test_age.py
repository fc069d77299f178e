from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from memclean.layouts.notes.layout import NOTES
from memclean.model.evidence import Evidence
from memclean.model.project import Commit, Project
from memclean.model.sessions import NoteUse, Sessions, Usage
from memclean.store.age import Dated, age_of
from memclean.store.store import Store
from tests.stores import NOW, WRITTEN, note, snapshot_of


def march(day):
    return datetime(2026, 3, day, 10, tzinfo=UTC)


def age(text, **evidence):
    store = Store(snapshot_of({"a.md": text}), NOW, NOTES.classify, Evidence(**evidence))
    return age_of(store, store.documents["a.md"])


def committed(*days):
    commits = tuple(Commit(f"{day}" * 40, march(day), "Notes") for day in days)
    return Project("/p", note_commits={"a.md": commits})


def test_the_file_time_comes_last_and_is_not_certain():
    found = age(note("a", created="never"))
    assert found.written == found.changed == Dated(WRITTEN, "file time", certain=False)
    assert found.read is None


@pytest.mark.parametrize("key", ["created", "Created_At", "ocd", "date", "dateCreated"])
def test_frontmatter_tells_when_it_was_written(key):
    written = age(note("a", **{key: "March 2, 2026"})).written
    assert (written.when.day, written.latest.day, written.certain) == (2, 3, True)
    assert written.source == f"frontmatter `{key}`"


@pytest.mark.parametrize("key", ["modified", "lmd", "updated", "last-updated", "updatedAt"])
def test_a_change_stamp_only_bounds_the_writing(key):
    found = age(f"---\nmetadata:\n  {key}: '2026-03-02T10:00:00.000Z'\n---\nA fact.\n")
    assert (found.changed.when, found.changed.certain) == (march(2), True)
    assert (found.written.when, found.written.certain) == (march(2), False)


def test_transcripts_are_finer_than_a_day_and_closer_than_a_commit():
    usage = Usage(NoteUse("one", march(2)), NoteUse("two", march(4)), NoteUse("three", march(9)))
    sessions = Sessions(usage={"a.md": usage})
    found = age(note("a", created="2026-03-02"), sessions=sessions, project=committed(3, 6))
    assert found.written == Dated(march(2), "transcript one")
    assert found.changed == Dated(march(4), "transcript two")
    assert found.read == Dated(march(9), "transcript three")


def test_the_origin_conversation_dates_a_note():
    found = age(note("a", originSessionId="ABC"), sessions=Sessions(started={"abc": march(2)}))
    assert found.written == Dated(march(2), "transcript abc")


def test_git_dates_a_note():
    found = age(note("a"), project=committed(3, 6))
    assert found.written == Dated(march(3), "git commit 3333333")
    assert found.changed == Dated(march(6), "git commit 6666666")


def test_a_bulk_commit_is_no_day_of_writing():
    project = Project("/p", note_commits={"a.md": (Commit("abc", march(3), "Import", True),)})
    assert age(note("a"), project=project).written == Dated(march(3), "git commit abc", False)


def test_an_uncommitted_edit_is_later_than_the_last_commit():
    project = replace(committed(3), uncommitted=frozenset(["a.md"]))
    assert age(note("a"), project=project).changed == Dated(WRITTEN, "file time", certain=False)


def test_a_note_is_not_written_after_its_last_change():
    found = age(note("a", modified="2026-03-02T10:00Z"), project=committed(9))
    assert (found.written.when, found.written.certain) == (march(2), False)
