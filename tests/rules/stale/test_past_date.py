import pytest

from tests.stores import audit_of, found, groups_of, indexed, note, repaired


def files(body, type="project", **fields):
    return indexed({"a.md": note("a", body, type, **fields)})


def findings(body, **fields):
    return found("past-date", files(body, **fields))


@pytest.mark.parametrize(
    "body",
    [
        "Shipped on 2026-03-03.",
        "## Sessions 2026-02-10 through 2026-02-12",
        "Follow-Through (2026-02-10)",
        "It broke due to the 2026-03-03 upgrade.",
        'Write it as "frozen until 2026-03-03".',
        "Example:\n\nDeadline: 2026-03-03",
        "If the deadline is 2026-03-03, the form shows a badge.",
        "| Importer | due 2026-03-03 | done |",
        "Default due date: 2026-03-03",
        "Original deadline: 2026-03-03",
        "We have used pnpm since March 3, 2026.",
        "As of 2026-03-03 the queue is SQS.",
        "Until 2026-05-06, the job ran nightly.",
        "We used npm until 2026-03-03.",
        "Merges were frozen until 2026-03-03.",
        "The deadline was 2026-03-03.",
        "It was due on 2026-03-03.",
        "By 2026-03-03 we had moved everything.",
        "This note is superseded by the 2026-03-03 review.",
        "Rows before 2026-03-03 have no owner.",
        "The retry limit is 3 (Dana, 2026-03-03).",
        "## Status 2026-03-03\nThe queue is SQS.",
        "**Date:** 2026-03-03",
        "It must be added as described in the 2026-03-03 report.",
        "Due 2026-03-03 (done).",
        "- [x] Ship by 2026-03-03",
        "~~Freeze until 2026-03-03~~",
        "Due 2026-03-03, extended to 2026-12-01.",
        "The freeze starts 2026-09-01 and ends 2026-10-01.",
        "Freeze until 2026-09-15.",
        "Freeze until September 2026.",
        "Freeze until 03/10/2026.",
        "Freeze until March 3.",
        "Pass `--until 2026-03-03`, as plans/due-2026-03-03.md says.",
        "2026년 3월 3일까지 npm을 사용했다.",
    ],
)
def test_history_and_what_may_lie_ahead(body):
    assert findings(body) == []


@pytest.mark.parametrize(
    "body",
    [
        "Freeze until March 3, 2026",
        "Merges are frozen until 3rd March 2026 because the mobile team asked.",
        "**Deadline:** `2026-03-03`",
        "The deadline for the billing migration is Tuesday, 3 March 2026.",
        "The migration must be finished by 2026-03-03.",
        "The cutover is scheduled for Mar 3, 2026.",
        "The merge freeze begins 2026-03-05 for the mobile release.",
        "Due by the end of Q1 2026.",
        "Paused until March 2026.",
        "Due: 3/15/26",
        "Freeze until July 3.",
    ],
)
def test_a_passed_deadline(body):
    [finding] = findings(body)
    assert finding.severity == "warning"


@pytest.mark.parametrize(
    "body",
    [
        "We agreed to hold releases until 2026/03/03.",
        "Ship the importer by 03/04/2026.",
        "Launch was postponed to 2026-03-03.",
        "Do not merge before 2026-03-03.",
        "We will drop Python 3.9 on 2026-03-03.",
        "The certificate expires 2026-03-03.",
        "We are working towards the 2026-03-03 deadline.",
        "Launch on 2026-03-03.",
        "截止日期：2026年3月3日",
        "2026年3月3日までにリリースする。",
        "2026년 3월 3일까지 배포 금지.",
        "Deadline 2026-03-03 (erledigt).",
        "## Call of 2026-02-01\n\nThe deadline is 2026-03-03.",
        "## Completed\n\n- Importer, due 2026-03-03",
    ],
)
def test_what_may_have_been_a_deadline_is_a_lead(body):
    [finding] = findings(body)
    assert finding.is_lead
    assert finding.message.startswith("Mentions ")


@pytest.mark.parametrize("fields", [{"type": "feedback"}, {"created": "2026-04-01"}])
def test_a_deadline_told_in_hindsight_is_a_lead(fields):
    [finding] = findings("The deadline is 2026-03-03.", **fields)
    assert finding.is_lead


def test_it_says_how_long_ago_and_quotes_the_sentence():
    [finding] = findings("A fact.\nAnother. Freeze until March 3, 2026. More.", type="user")
    assert finding.message == "The deadline March 3, 2026 passed 6 months ago."
    assert (finding.line, finding.evidence[0].text) == (7, "Freeze until March 3, 2026")


def test_a_day_without_a_year_counts_from_the_last_change():
    assert findings("Freeze until March 3.", modified="2026-02-20")


def test_another_past_date_is_a_hint_in_project_notes_only():
    body = "The workshop with the vendor is on 2026-03-03."
    assert [finding.severity for finding in findings(body)] == ["info"]
    assert findings(body, type="user") == []


def test_the_note_can_be_archived_or_deleted():
    audit = audit_of(files("Freeze until 2026-03-03."))
    assert "archive/a.md.archived" in repaired(audit, "archive")
    assert groups_of(audit, "delete")


@pytest.mark.parametrize(("facts", "offered"), [(1, {"archive", "delete"}), (80, set())])
def test_only_a_short_note_is_offered_for_removal(facts, offered):
    body = "".join(f"- Queue {number} has a worker.\n" for number in range(facts))
    audit = audit_of(files(f"Deadline: 2026-03-03.\n\n{body}"))
    [finding] = [finding for finding in audit.findings if finding.rule == "past-date"]
    assert {offer.mechanism for offer in audit.offers_for(finding)} == offered
