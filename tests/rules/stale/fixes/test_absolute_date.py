from datetime import UTC, datetime, timedelta, timezone

import pytest

from memclean.model.evidence import Evidence
from memclean.model.project import Commit, Project
from memclean.model.sessions import NoteUse, Sessions, Usage
from memclean.model.snapshot import Snapshot, StoreFile
from tests.stores import NOW, as_bytes, audit_of, groups_of, indexed, note, repaired

MONDAY = datetime(2026, 3, 2, 10, tzinfo=UTC)
LATER = datetime(2026, 4, 9, 10, tzinfo=UTC)
CREATED = "2026-03-02"


def audit_saved(content, saved=MONDAY, evidence=None, now=NOW):
    files = indexed({"a.md": content})
    stamped = {
        path: StoreFile(as_bytes(data), mtime=saved.timestamp()) for path, data in files.items()
    }
    return audit_of(Snapshot(stamped), now=now, evidence=evidence or Evidence())


def audit(body="It broke yesterday.", saved=MONDAY, evidence=None, now=NOW, **fields):
    return audit_saved(note("a", body, **fields), saved, evidence, now)


def in_git(*days, **more):
    commits = tuple(Commit("3f9a1c2d", day, "Notes") for day in days)
    return Evidence(project=Project("/app", note_commits={"a.md": commits}, **more))


def in_transcript(when):
    return Evidence(Sessions(usage={"a.md": Usage(*[NoteUse("c0ffee", when)] * 2)}))


@pytest.mark.parametrize(
    "inputs",
    [
        pytest.param({}, id="a file time alone"),
        pytest.param({"evidence": in_git(MONDAY)}, id="a commit alone"),
        pytest.param({"modified": CREATED}, id="only the last change is stamped"),
        pytest.param({"created": CREATED, "saved": LATER}, id="saved later"),
        pytest.param({"evidence": in_transcript(MONDAY), "saved": LATER}, id="edited by hand"),
        pytest.param({"created": CREATED, "modified": "2026-04-09"}, id="stamped later"),
        pytest.param({"created": "03/02/2026"}, id="an ambiguous stamp"),
        pytest.param(
            {"created": CREATED, "saved": LATER, "evidence": in_git(MONDAY, LATER)},
            id="committed again",
        ),
        pytest.param(
            {"created": CREATED, "saved": LATER, "evidence": in_git(MONDAY, uncommitted={"a.md"})},
            id="edited since its commit",
        ),
    ],
)
def test_no_repair_without_one_sure_day(inputs):
    assert groups_of(audit(**inputs), "absolute-date") == []


@pytest.mark.parametrize(
    "body",
    [
        "We will ship on Friday of next week.",
        "We will ship Friday next week.",
        "It broke twenty two days ago.",
        "We merged the parser twenty two days ago.",
        "We merged the parser twenty-two days ago.",
        "We merged it about two weeks ago.",
        "We merged it two or three days ago.",
        "We merged it 1.5 weeks ago.",
        "We merged it 2-3 days ago.",
        "We merged it a year and two days ago.",
        "We merged it the day before yesterday.",
        "We merged it early last week.",
        "It broke yesterday or the night before.",
        "We launch in 2 weeks and 3 days.",
        "We launch a week from tomorrow.",
        "We launch in 3 days from the sign-off.",
        "We moved the demo to tomorrow.",
        "We discussed last week.",
        "We will skip next week.",
        "We added yesterday to the date picker.",
        "Today users reported as spam are hidden.",
        "Filter: released this month",
        "| Merged today | 3 |",
        "Dana said: we merged it yesterday.",
        "We ship next sprint.",
        "We ship next Friday.",
        "It broke a few days ago.",
        "Frozen until Monday.",
        "We were paused until Friday.",
        "Agreed in today's standup.",
        "Only Postgres is supported today.",
        'Sam wrote "we merged it yesterday".',
        "Bad:\n- We merged it yesterday.",
        "If it broke yesterday, roll back.",
        "2026-02-20: we merged it yesterday.",
        "어제는 배포했다.",
    ],
)
def test_no_repair_unless_the_whole_phrase_is_understood(body):
    assert groups_of(audit(body, created=CREATED), "absolute-date") == []


@pytest.mark.parametrize(
    ("inputs", "source"),
    [
        ({"created": CREATED}, "frontmatter `created`"),
        ({"created": CREATED, "evidence": in_git(LATER)}, "frontmatter `created`"),
        ({"created": CREATED, "evidence": in_git(MONDAY), "saved": LATER}, "frontmatter `created`"),
        ({"evidence": in_transcript(MONDAY)}, "transcript c0ffee"),
    ],
)
def test_it_says_how_it_knows_the_day(inputs, source):
    [group] = groups_of(audit(**inputs), "absolute-date")
    assert group.changes[0].after.endswith(b"It broke on 2026-03-01.\n")
    assert group.remarks[0] == f"Written on 2026-03-02, going by {source}."


def test_a_time_in_utc_is_read_in_the_persons_zone():
    evening = datetime(2026, 3, 3, 5, tzinfo=UTC)
    now = NOW.astimezone(timezone(timedelta(hours=-8)))
    after = repaired(
        audit(saved=evening, evidence=in_transcript(evening), now=now), "absolute-date"
    )
    assert after["a.md"].endswith(b"It broke on 2026-03-01.\n")


def test_on_a_sunday_last_week_is_not_settled():
    sunday = audit("It broke last week.", MONDAY - timedelta(1), created="2026-03-01")
    assert groups_of(sunday, "absolute-date") == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Yesterday we chose gRPC.", "On 2026-03-01 we chose gRPC."),
        ("It broke yesterday evening.", "It broke on the evening of 2026-03-01."),
        ("Merged today; we ship tomorrow.", "Merged on 2026-03-02; we ship on 2026-03-03."),
        ("It broke last week.", "It broke in the week of 2026-02-23."),
        ("Paused until next month.", "Paused until April 2026."),
        ("The demo is scheduled for tomorrow.", "The demo is scheduled for 2026-03-03."),
        ("It broke three days ago.", "It broke on 2026-02-27."),
        ("We launch in 2 weeks.", "We launch around 2026-03-16."),
        ("We removed it 3 months ago.", "We removed it around December 2025."),
        ("Frozen until Thursday.", "Frozen until Thursday 2026-03-05."),
        (
            "It broke yesterday.\nWe ship next sprint.",
            "It broke on 2026-03-01.\nWe ship next sprint.",
        ),
    ],
)
def test_the_new_wording(body, expected):
    after = repaired(audit(body, created=CREATED), "absolute-date")
    assert after["a.md"].decode() == note("a", expected, created=CREATED)


def test_every_other_byte_survives():
    def saved(body):
        return note("a", body, created=CREATED).replace("\n", "\r\n").encode("utf-16")

    after = repaired(audit_saved(saved("Café. It broke yesterday.")), "absolute-date")
    assert after["a.md"] == saved("Café. It broke on 2026-03-01.")


@pytest.mark.parametrize(
    "lead_in", ["The user said:\n", "**From the ticket:**\n\n", "Dana:\n\n- Hello.\n\n- ", "Dana: "]
)
def test_words_after_a_lead_in_may_be_a_quotation_and_stay(lead_in):
    body = "We merged the parser yesterday."
    assert groups_of(audit(body, created=CREATED), "absolute-date")
    assert groups_of(audit(lead_in + body, created=CREATED), "absolute-date") == []
