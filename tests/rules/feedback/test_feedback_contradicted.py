import pytest

from memclean.model.evidence import Evidence
from memclean.model.finding import Severity
from memclean.model.sessions import NoteUse, Sessions, TypedMessage, Usage
from tests.stores import audit_of, found, indexed, note, repaired
from tests.transcripts import AGAINST, RULE, day

NAME = "feedback-contradicted"


def evidence(*texts, first_day=1, **known):
    """Each text in a conversation of its own, a day apart."""
    typed = tuple(TypedMessage(f"c{n}", day(first_day + n), text) for n, text in enumerate(texts))
    return Evidence(Sessions(len(typed), typed, **known))


def findings(*texts, rule=RULE, **options):
    return found(NAME, indexed({"pnpm.md": rule}), evidence=evidence(*texts, **options))


def dated(**fields):
    return note("pnpm", "Always use pnpm, never npm.", "feedback", **fields)


@pytest.mark.parametrize(
    "text",
    [
        "Use pnpm.",
        "Don't forget to use pnpm, and never use npm.",
        "You used npm again!",
        "Why don't you use pnpm",
        "Should we stop using pnpm?",
        "Maybe we should stop using pnpm.",
        "Sam said: stop using pnpm.",
        'The post was titled "Stop using pnpm".',
        "```\nStop using pnpm.\n```",
        "Use npm. Just this once.",
        "pnpm does not work on the runner.",
        "Never use pnpm with sudo.",
        "Don't forget the pnpm rule.",
    ],
)
def test_words_that_do_not_overturn_are_left_alone_however_often(text):
    assert findings(*[text] * 6) == []


@pytest.mark.parametrize(
    "text",
    ["We use npm now.", "npm is fine", "Forget the pnpm rule.", "pnpm is slow. Stop using it."],
)
def test_a_standing_instruction_overturns(text):
    assert len(findings(text)) == 1


def test_only_feedback_notes_are_held_to_the_persons_words():
    assert findings(AGAINST, rule=RULE.replace("feedback", "reference")) == []


def test_words_from_before_the_note_do_not_count():
    assert findings(AGAINST, first_day=-1) == []


def test_words_from_before_the_notes_last_rewrite_do_not_count():
    assert findings(AGAINST, rule=dated(created="2026-01-01", modified=day(5).isoformat())) == []
    usage = {"pnpm.md": Usage(NoteUse("a", day(0)), NoteUse("b", day(5)))}
    assert findings(AGAINST, usage=usage) == []


def test_the_conversation_that_made_the_note_does_not_count():
    assert findings(AGAINST, rule=dated(originSessionId="c0"), started={"c0": day(0)}) == []


def test_a_rule_upheld_since_stands():
    assert findings(AGAINST, "We are going back to pnpm.") == []
    assert len(findings(AGAINST, "We are going back to pnpm.", AGAINST)) == 1


def test_a_known_date_outranks_the_time_of_a_copied_file():
    assert len(findings(AGAINST, rule=dated(created="2026-01-01"), first_day=-9)) == 1


def test_the_finding_quotes_the_note_and_each_conversation():
    [finding] = findings(f"The build is red. {AGAINST} Thanks!", "We use npm now.")
    rule, *quotes = finding.evidence
    assert (finding.severity, finding.line) == (Severity.WARNING, 6)
    assert (rule.text, rule.when) == ("Always use pnpm, never npm.", "2026-06-01")
    assert [(clue.conversation, clue.when[:10], clue.text) for clue in quotes] == [
        ("c0", "2026-06-02", AGAINST),
        ("c1", "2026-06-03", "We use npm now."),
    ]


@pytest.mark.parametrize(("count", "severity"), [(4, Severity.WARNING), (5, Severity.CRITICAL)])
def test_five_conversations_are_critical(count, severity):
    assert [finding.severity for finding in findings(*[AGAINST] * count)] == [severity]


def test_five_messages_in_one_conversation_are_not():
    sessions = Sessions(1, tuple(TypedMessage("one", day(n), AGAINST) for n in range(1, 7)))
    [finding] = found(NAME, indexed({"pnpm.md": RULE}), evidence=Evidence(sessions))
    assert finding.severity is Severity.WARNING


def test_an_order_for_the_task_at_hand_counts_once_it_is_a_habit():
    assert findings(*["Use npm here."] * 2) == []
    assert len(findings(*["Use npm here."] * 3)) == 1


@pytest.mark.parametrize(
    ("count", "severity"), [(1, Severity.INFO), (3, Severity.WARNING), (5, Severity.CRITICAL)]
)
def test_a_bare_ban_counts_once_it_is_a_habit(count, severity):
    assert [finding.severity for finding in findings(*["Don't use pnpm."] * count)] == [severity]


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("Always use pnpm, never npm.", "Use npm here."),
        ("Always use pnpm, never npm.", "npm is fine"),
        ("Always use pnpm, never npm.", "Never use pnpm (in Docker)."),
        ("Always use pnpm, never npm.", "The docs site is different, never use pnpm."),
        ("Always use pnpm, never npm.", "Don't use pnpm for this anymore."),
        ("Always use pnpm, never npm.", "Stop using pnpm, at least in Docker."),
        ("Always use pnpm, never npm.", "A line of a pasted guide. " * 30 + "Never use pnpm."),
        ("Never mock the database in integration tests.", "Mocking the database is fine now."),
        ("Always run the tests before a commit.", "Stop running the tests."),
        ("Always run the tests before merging.", "Never run the tests after merging."),
        ("Never start the dev server.", "Start the dev server."),
        ("Never read .env files.", "Make the app read the .env file at startup."),
        ("Always stub the clock.", "Never mock the clock."),
        ("Never use console.log.", "Remove the console.log rule."),
    ],
)
def test_what_may_be_meant_otherwise_is_at_most_a_lead_however_often(rule, text):
    for finding in findings(*[text] * 6, rule=note("habit", rule, "feedback")):
        assert finding.is_lead
        assert finding.message.startswith("You later spoke of its subject, in 6 conversations")


def test_only_plain_reversals_count_towards_a_critical():
    [finding] = findings(AGAINST, *["Use npm here."] * 5)
    assert finding.severity is Severity.WARNING
    assert finding.message == f"You later said otherwise, in 1 conversation: “{AGAINST}”"


@pytest.mark.parametrize("mechanism", ["archive", "delete"])
def test_the_note_can_be_put_away(mechanism):
    audit = audit_of(indexed({"pnpm.md": RULE}), evidence=evidence(AGAINST))
    assert "pnpm.md" not in repaired(audit, mechanism)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("Use the code-reviewer subagent for reviews.", "Scratch what I said about subagents."),
        ("When asked to commit, push too.", "You don't need to ask before pushing anymore."),
        ("Avoid summarizing to save tokens.", "Please start giving me summaries again."),
    ],
)
def test_a_shared_topic_word_overturns_nothing(rule, text):
    assert not findings(text, rule=note("habits", rule, "feedback"))


@pytest.mark.parametrize(
    "text",
    [
        "Stop using pnpm for now.",
        "Stop using pnpm for this task.",
        "Stop using pnpm. For this task.",
        "Stop using pnpm, just today.",
        "Stop using pnpm; we go back next week.",
        "Stop using pnpm. We'll switch back tomorrow.",
        "This task is special. Stop using pnpm.",
        "Forget the pnpm rule. We need npm until Friday.",
    ],
)
def test_an_order_beside_a_time_or_a_task_is_a_lead_at_most(text):
    assert all(finding.is_lead for finding in findings(*[text] * 6))
