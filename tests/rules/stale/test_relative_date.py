import pytest

from tests.stores import found, indexed, note


def findings(body, **fields):
    return found("relative-date", indexed({"a.md": note("a", body, "project", **fields)}))


@pytest.mark.parametrize(
    "body",
    [
        "Today the API takes two arguments.",
        "Close current sprint → review → next sprint.",
        "Would it still work tomorrow?",
        "Example:\n\nWe merged it yesterday.",
        "## Review of 2026-03-02\n\nWe merged it yesterday.",
        "We merged it yesterday. Checked on 2026-03-03.",
        "We will ship on Friday of next week, if at all.",
        "We recently moved to pnpm.",
        "Two call sites pass zero today.",
        "Only Postgres is supported today.",
        "The limit we chose is hard-coded today.",
        "If I built it today I'd use Rust.",
        "Name the file after today's date.",
        'When the user says "done for today" or "see you tomorrow", wrap up.',
        "> We ship tomorrow.",
        "Run `git log --since=yesterday`.\n```\nnext week\n```",
        "See notes/yesterday.md, get_tomorrow() and https://example.com/last-week/tomorrow.",
        "The editor theme is Tomorrow Night.",
        "This Week in Rust is the source.",
        "The feed was copied from USA Today.",
        "Never deploy on Friday.",
        "The report is due by Monday every week.",
        "Backups run on Sunday.",
        "Support works Monday through Friday.",
        "The nightly job loads the rows from yesterday.",
        "Reindex if the last run was 7 days ago.",
        "Entries older than 30 days ago are dropped.",
        "The dashboard shows the last 7 days.",
        "Invoices went out in the last week of the month.",
        "Carry unfinished work to the next sprint.",
        "The chart plots the recorded price over the last 7 days.",
        "Conditions are not surfaced by `Rule` today.",
        "Attackers collect encrypted data today.",
        "It will return a 500, as it does today.",
        "Checked yesterday (`2026-03-01`).",
        '用户说"明天"时先确认日期。',
        "每天查找昨天的订单。",
        "It will return a 500, same as today.",
        "A red build does not block merges today.",
        "List the apps updated within last month.",
        "We built it in three days.",
        "The token expires in 30 days.",
        "Stale indexes miss recently added callers.",
        "We decided yesterday (2026-03-01) to drop it.",
        "Merged today, March 2, 2026.",
        "The freeze starts on Thursday 2026-03-05.",
        "Ship by Friday, March 6.",
        "2026-03-02: the long-awaited fix was merged today. It ships tomorrow.",
        "## 2026-03-02\n\n### Auth\n\nMerged yesterday.",
        "Do it next sprint (Sprint 42).",
        "- [x] Ship it by Friday",
        "文档说明天气接口的当前天数。",
        "오늘 날짜를 파일 이름에 쓴다.",
    ],
)
def test_what_is_no_loose_date(body):
    assert findings(body) == []


def test_a_file_named_for_its_day_is_dated():
    text = note("log", "We shipped the importer this sprint.", "project")
    assert found("relative-date", indexed({"log_2026-03-02_sprint7.md": text})) == []
    assert found("relative-date", indexed({"log.md": text}))


@pytest.mark.parametrize(
    "body",
    [
        "Auth gets rewritten next sprint.",
        "**Next Sprint:** charts",
        "The demo is next Friday.",
        "We added a report for last week.",
        "The job loads the rows changed yesterday.",
        "We will ship on Friday of next week.",
        "It broke twenty two days ago.",
        "We merged it yesterday.\n\nThe importer dates from 2025-01-10.",
        "我们昨天决定改用 pnpm。",
        "来週リリースする。",
    ],
)
def test_looser_wording_is_a_lead(body):
    [finding] = findings(body)
    assert finding.is_lead
    assert finding.message.startswith("Mentions “")


def test_the_story_behind_a_rule_is_a_lead():
    files = indexed({"a.md": note("a", "**Why:** It broke yesterday.", "feedback")})
    assert [finding.severity for finding in found("relative-date", files)] == ["info"]


@pytest.mark.parametrize(
    ("body", "phrase"),
    [
        ("We decided yesterday to drop Redis.", "yesterday"),
        ("Yesterday Dana moved the queue.", "Yesterday"),
        ("YESTERDAY the build broke.", "YESTERDAY"),
        ("The user's PR was merged today.", "today"),
        ("Today we switched to pnpm.", "Today"),
        ("- **Status:** shipped last\n  week", "last week"),
        ("It broke two weeks ago.", "two weeks ago"),
        ("We launch in 3 days.", "in 3 days"),
        ("We will drop the shim next week.", "next week"),
        ("The rewrite starts next sprint.", "next sprint"),
        ("Merges are frozen until Thursday.", "Thursday"),
        ("## Done\n\nThe parser.\n\n## Plans\n\nWe ship tomorrow.", "tomorrow"),
    ],
)
def test_a_loose_date(body, phrase):
    [finding] = findings(body)
    assert (finding.severity, finding.message) == ("warning", f"Says “{phrase}” without a date.")


def test_the_description_counts():
    [finding] = findings("A fact.", description='"The freeze starts tomorrow"')
    assert finding.line == 3


def test_one_finding_quotes_each_sentence_and_survives_other_edits():
    body = "It broke yesterday.\n\nWe fix `it` next week."
    [finding], [moved] = findings(body), findings(f"A new line.\n\n{body}")
    quoted = [(clue.line, clue.text) for clue in finding.evidence[:2]]
    assert quoted == [(6, "It broke yesterday"), (8, "We fix `it` next week")]
    assert moved.id == finding.id
