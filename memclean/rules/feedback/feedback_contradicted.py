"""A feedback note that the person has since overturned."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from memclean.edits.removal import offer_archive, offer_delete
from memclean.language.requests.intent_patterns import Force
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.sessions import Sessions, TypedMessage
from memclean.rules.rule import Rule
from memclean.store.age import Dated, age_of, first_conversation
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.wording import clipped, counted

if TYPE_CHECKING:
    from memclean.rules.feedback.bearing import Bearing

CRITICAL_CONVERSATIONS = 5
HABIT_CONVERSATIONS = 3
"""An order about the task at hand becomes a habit when it is given in this many."""
_LONGEST_OWN_MESSAGE = 600
"""A longer one may be a paste or a script's prompt."""
_MOST_QUOTES = 20
_QUOTE_WIDTH = 240


class _Said(NamedTuple):
    message: TypedMessage
    bearing: "Bearing"

    @property
    def is_proof(self) -> bool:
        return self.bearing.is_proved and len(self.message.text) <= _LONGEST_OWN_MESSAGE


def check(store: Store) -> Iterator[Finding]:
    sessions = store.evidence.sessions
    if sessions is None:
        return
    for note, said in _said_about_notes(store, sessions).items():
        if since := _worded(store, note):
            later = [s for s in said if _is_later(s.message, since.latest, note, sessions)]
            if against := _still_against(later):
                yield _finding(note, since, against)


def _said_about_notes(store: Store, sessions: Sessions) -> dict[Document, list[_Said]]:
    # Without transcripts, the reading of sentences is never imported.
    from memclean.rules.feedback.subjects import subjects_of

    subjects = store.derived(subjects_of)
    key, known = store.carried.get(_said_about_notes, ("", {}))
    if key != subjects.key:
        known = {}
    store.carried[_said_about_notes] = (subjects.key, known)
    said: dict[Document, list[_Said]] = defaultdict(list)
    for message in sorted(sessions.typed, key=lambda message: message.when):
        if message.text not in known:
            known[message.text] = subjects.bearings(message.text)
        for path, bearings in known[message.text].items():
            said[store.documents[path]].append(_Said(message, _gist(bearings)))
    return said


def _gist(bearings: list["Bearing"]) -> "Bearing":
    """The last word on each claim holds, and one overturned claim is enough."""
    last = {v.claim: v for v in sorted(bearings, key=lambda v: (v.force, v.is_proved))}
    return max(last.values(), key=lambda v: (v.force, v.overturns, v.is_proved, v.claim.is_main))


def _worded(store: Store, note: Document) -> Dated | None:
    """When the note got its present words. What was said before may have been about others."""
    age = age_of(store, note)
    return age.changed if age.changed and age.changed.certain else age.written


def _is_later(message: TypedMessage, since: datetime, note: Document, sessions: Sessions) -> bool:
    # If only the start of the note's own conversation is known, any of it may have come first.
    is_origin = message.conversation == first_conversation(note)
    if is_origin and sessions.started.get(message.conversation) == since:
        return False
    return message.when > since


def _still_against(said: list[_Said]) -> list[_Said]:
    """The strongest remark of each conversation, since the person last upheld the rule."""
    against: dict[str, _Said] = {}
    for entry in said:
        bearing, conversation = entry.bearing, entry.message.conversation
        if bearing.overturns:
            earlier = against.get(conversation, entry)
            against[conversation] = max(earlier, entry, key=lambda e: (e.is_proof, e.bearing.force))
        elif bearing.claim.is_main and bearing.force > Force.PASSING:
            against.clear()
    is_standing = any(entry.bearing.force > Force.PASSING for entry in against.values())
    return list(against.values()) if is_standing or len(against) >= HABIT_CONVERSATIONS else []


def _proofs(against: list[_Said]) -> list[_Said]:
    """The plain reversals, if one was meant to last or they have become a habit."""
    proofs = [entry for entry in against if entry.is_proof]
    is_standing = any(entry.bearing.force > Force.PLAIN for entry in proofs)
    return proofs if is_standing or len(proofs) >= HABIT_CONVERSATIONS else []


def _finding(note: Document, since: Dated, against: list[_Said]) -> Finding:
    proofs = _proofs(against)
    against = proofs or against
    clearest = max(against, key=lambda entry: (entry.bearing.force, entry.message.when)).bearing
    claim = clearest.claim
    rule = clipped(claim.sentence, _QUOTE_WIDTH)
    quotes = (
        Clue(
            clipped(bearing.sentence, _QUOTE_WIDTH),
            "you",
            conversation=message.conversation,
            when=message.when.isoformat(timespec="seconds"),
        )
        for message, bearing in against[-_MOST_QUOTES:]
    )
    if proofs:
        opening = "You later said otherwise"
        severity = Severity.CRITICAL if len(proofs) >= CRITICAL_CONVERSATIONS else Severity.WARNING
    else:
        opening, severity = "You later spoke of its subject", Severity.INFO
    return FEEDBACK_CONTRADICTED.finding(
        note.path,
        f"{opening}, in {counted(len(against), 'conversation')}: "
        f"“{clipped(clearest.sentence, 60)}”",
        severity,
        line=claim.line,
        evidence=(
            Clue(
                rule,
                f"the note, dated by {since.source}",
                note.path,
                claim.line,
                when=f"{since.when:%Y-%m-%d}",
            ),
            *quotes,
        ),
    )


FEEDBACK_CONTRADICTED = Rule(
    name="feedback-contradicted",
    severity=Severity.WARNING,
    heading="Rules you have overturned",
    finds="A feedback note whose rule you plainly reversed after it was written, and have not "
    f"upheld since. Critical from {CRITICAL_CONVERSATIONS} conversations. Other words that may go "
    "against it are info. Questions, quotes and one-off exceptions do not count.",
    why="The agent starts each conversation from the note, so it keeps doing what you have "
    "told it to stop, and you keep correcting it.",
    repair="Edit the note to say what you want now, or archive or delete it.",
    check=check,
    planners=(offer_archive, offer_delete),
)
