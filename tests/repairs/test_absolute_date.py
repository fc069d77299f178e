from datetime import UTC, datetime

import pytest

from memclean.model.evidence import Evidence
from memclean.model.project import Commit, Project
from memclean.model.sessions import Sessions, Touch, Usage
from tests.stores import audit_of, groups_of, indexed, note, repaired

MONDAY = datetime(2026, 3, 2, 10, tzinfo=UTC)
LATER = datetime(2026, 4, 9, 10, tzinfo=UTC)


def audit(body="It broke yesterday.", evidence=None, **fields):
    return audit_of(indexed({"a.md": note("a", body, **fields)}), evidence=evidence or Evidence())


def in_git(*days, is_bulk=False, **more):
    commits = tuple(Commit("3f9a1c2d", day, "Notes", is_bulk) for day in days)
    return Evidence(project=Project("/app", note_commits={"a.md": commits}, **more))


@pytest.mark.parametrize(
    "inputs",
    [
        pytest.param({}, id="a file time alone"),
        pytest.param({"created": "2026-03-02", "modified": "2026-04-09"}, id="edited later"),
        pytest.param({"created": "03/02/2026"}, id="an ambiguous stamp"),
        pytest.param({"evidence": in_git(MONDAY, LATER)}, id="two commits"),
        pytest.param({"evidence": in_git(MONDAY, is_bulk=True)}, id="an import"),
        pytest.param({"evidence": in_git(MONDAY, uncommitted={"a.md"})}, id="edited since"),
    ],
)
def test_no_repair_without_one_sure_day(inputs):
    assert groups_of(audit(**inputs), "absolute-date") == []


@pytest.mark.parametrize(
    "body",
    [
        "Do it next sprint.",
        "The demo is next Friday.",
        "It broke a few days ago.",
        "Finish it by Monday.",
        "We were blocked until Friday.",
    ],
)
def test_no_repair_where_the_calendar_does_not_settle_it(body):
    assert groups_of(audit(body, created="2026-03-02"), "absolute-date") == []


@pytest.mark.parametrize(
    ("inputs", "source"),
    [
        ({"created": "2026-03-02"}, "frontmatter `created`"),
        ({"modified": "2026-03-02T23:30:00-08:00"}, "frontmatter `modified`"),
        ({"created": "2026-03-02", "evidence": in_git(LATER)}, "frontmatter `created`"),
        ({"evidence": in_git(MONDAY)}, "git commit 3f9a1c2"),
        (
            {"evidence": Evidence(Sessions(usage={"a.md": Usage(*[Touch("c0ffee", MONDAY)] * 2)}))},
            "transcript c0ffee",
        ),
    ],
)
def test_it_says_how_it_knows_the_day(inputs, source):
    [group] = groups_of(audit(**inputs), "absolute-date")
    assert group.changes[0].after.endswith(b"It broke on 2026-03-01.\n")
    assert group.remarks[0] == f"Written on 2026-03-02, going by {source}."


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Yesterday we chose gRPC.", "On 2026-03-01 we chose gRPC."),
        ("Broken since yesterday evening.", "Broken since the evening of 2026-03-01."),
        ("Merged today; ships tomorrow.", "Merged on 2026-03-02; ships on 2026-03-03."),
        ("Agreed in today's standup.", "Agreed in today's (2026-03-02) standup."),
        ("It broke last week.", "It broke in the week of 2026-02-23."),
        ("Paused until next month.", "Paused until April 2026."),
        ("It broke three days ago.", "It broke on 2026-02-27."),
        ("We launch in 2 weeks.", "We launch around 2026-03-16."),
        ("We forked it 3 months ago.", "We forked it around December 2025."),
        ("Frozen until Thursday.", "Frozen until Thursday 2026-03-05."),
        ("We met on Thursday.", "We met on Thursday 2026-02-26."),
        ("It broke last Friday.", "It broke on Friday 2026-02-27."),
        ("어제는 배포했다.", "어제(2026-03-01)는 배포했다."),
        ("It broke yesterday. Fix it next sprint.", "It broke on 2026-03-01. Fix it next sprint."),
    ],
)
def test_the_new_wording(body, expected):
    after = repaired(audit(body, created="2026-03-02"), "absolute-date")
    assert after["a.md"].decode() == note("a", expected, created="2026-03-02")


def test_every_other_byte_survives():
    def saved(body):
        return note("a", body, created="2026-03-02").replace("\n", "\r\n").encode("cp1252")

    after = repaired(audit_of(indexed({"a.md": saved("Café broke yesterday.")})), "absolute-date")
    assert after["a.md"] == saved("Café broke on 2026-03-01.")
