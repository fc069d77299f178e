from datetime import timedelta

import pytest

from memclean.model.machine import Location
from tests.projects import LATER, audit_at, audit_in, commit, messages, severities
from tests.stores import WRITTEN, audit_of, indexed, note


@pytest.fixture
def app(tmp_path):
    commit(tmp_path / "app", ["a.py"])
    commit(tmp_path / "app", ["b.py"], subject="Add retries (#41)", when=LATER)
    return tmp_path / "app"


def audit_of_index(app, line, files=None):
    files = {"MEMORY.md": f"{line}\n", "a.md": note("a", type="project"), **(files or {})}
    return audit_at(Location(app.parent / "memory", app), files)


@pytest.mark.parametrize(
    "body",
    [
        "PR #42 is open.",
        "PR #41 opens the door to retries.",
        "PR #41 open questions: none.",
        "PR #41 merged; pending a check on a device.",
        "Issue #41 is open.",
        "#41 is open.",
        "other/tool#41 is unmerged.",
        "In the billing repository, PR #41 is open.",
        "While PR #41 is open, do not rebase.",
        "PR #41 was open for a week.",
        "To see the change, open PR #41.",
        "~~PR #41 is open.~~",
        "```\nPR #41 is open.\n```",
        "PR #41 is open.\n\nLater: PR #41 merged.",
    ],
)
def test_what_is_no_claim_that_a_merged_request_is_open(app, body):
    assert not messages("status-overtaken", audit_in(app, body, type="project"))


@pytest.mark.parametrize(
    "body",
    [
        "PR #41 is still open.",
        "Retries: PR #41 (open).",
        "**PR #41** — awaiting review",
        "Retries are in #41, not yet merged.",
        "The fix is in the open PR #41.",
        "[PR #41](https://example.com/pull/41) is open and green.",
    ],
)
def test_a_merged_request_that_is_called_open_names_its_commit(app, body):
    audit = audit_in(app, body, type="project")
    [finding] = [f for f in audit.findings if f.rule == "status-overtaken"]
    assert finding.severity == "warning"
    assert "Add retries (#41)" in finding.evidence[0].text


def test_a_description_is_stale_even_if_the_body_knows(app):
    text = "---\nname: a\ndescription: Retries, PR #41 open\ntype: project\n---\nPR #41 merged.\n"
    audit = audit_at(Location(app.parent / "memory", app), indexed({"a.md": text}))
    assert "a.md" in {f.path for f in audit.findings if f.rule == "status-overtaken"}


def test_a_hook_is_read_too(app):
    audit = audit_of_index(app, "- [A](a.md) — retries, PR #41 in review")
    assert [f.path for f in audit.findings if f.rule == "status-overtaken"] == ["MEMORY.md"]


def test_a_note_and_its_hook_are_one_finding(app):
    files = {"a.md": note("a", "PR #41 is open.", type="project")}
    audit = audit_of_index(app, "- [A](a.md) — retries, PR #41 in review", files)
    [finding] = [f for f in audit.findings if f.rule.startswith("status-")]
    assert [clue.path for clue in finding.evidence[1:]] == ["a.md", "MEMORY.md"]


def test_a_merge_commit_shows_that_a_bare_number_is_a_request(app):
    commit(app, ["c.py"], subject="Merge pull request #7 from team/c", when=LATER)
    assert severities("status-overtaken", audit_in(app, "#7 is open.")) == ["warning"]


def test_a_number_that_ends_several_subjects_proves_no_merge(app):
    commit(app, ["c.py"], subject="Address review (#41)", when=LATER)
    assert not messages("status-overtaken", audit_in(app, "PR #41 is open."))


def test_a_dated_record_or_a_note_begun_after_the_merge_is_a_lead(app):
    dated = audit_in(app, "## 2026-03-01\n\nPR #41 is open.")
    later = audit_in(app, "PR #41 is open.", created="2026-07-05")
    assert (
        severities("status-overtaken", dated) == severities("status-overtaken", later) == ["info"]
    )


def in_flight(app, description, type="project", **fields):
    return messages("status-old", audit_in(app, "A.", type=type, description=description, **fields))


@pytest.mark.parametrize(
    "description",
    ["Orders have a pending state", "Built on Next.js", "Never restart while a job is in progress"],
)
def test_what_is_no_work_in_flight(app, description):
    assert not in_flight(app, description)


@pytest.mark.parametrize(
    "description", ["Migration in progress", "Parser done, not pushed", "Awaiting the design"]
)
def test_work_in_flight_is_questioned_when_the_project_has_moved_on(app, description):
    [message] = in_flight(app, description)
    assert message.endswith("for 3 months and 1 commit.")
    assert not in_flight(app, description, type="feedback")
    assert not in_flight(app, description, modified="2026-06-25")


def test_a_line_that_git_has_answered_is_not_questioned_too(app):
    assert not in_flight(app, "Retries: PR 41 awaiting review")
    assert in_flight(app, "Retries: PR 42 awaiting review")


def test_a_project_that_stood_still_makes_no_status_old(tmp_path):
    commit(tmp_path / "app", ["a.py"], when=WRITTEN.isoformat())
    assert not in_flight(tmp_path / "app", "Migration in progress")


def test_without_git_the_notes_own_date_counts():
    files = indexed({"a.md": note("a", type="project", description="Migration in progress")})
    assert not messages("status-old", audit_of(files, now=WRITTEN + timedelta(days=13)))
    assert messages("status-old", audit_of(files, now=WRITTEN + timedelta(days=15)))


def test_a_hook_or_a_fact_in_the_index_may_be_in_flight(app):
    audit = audit_of_index(app, "- [A](a.md) — migration in progress\n- Next: split the parser")
    assert [f.line for f in audit.findings if f.rule == "status-old"] == [1, 2]
