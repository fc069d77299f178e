"""A deadline that has passed."""

from collections.abc import Iterator, Sequence
from datetime import date

from memclean.edits.offer import Offer
from memclean.language.dates.deadlines import is_deadline, may_be_deadline
from memclean.language.dates.partial import PartialDate, find_partial_dates
from memclean.language.dates.written import WrittenDate, find_dates
from memclean.language.mention import Mention
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, every
from memclean.rules.stale.by_passage import (
    by_passage,
    offer_archive_note,
    offer_delete_note,
    offer_entry_edits,
)
from memclean.rules.stale.clues import distinct_words, quotes
from memclean.store.age import age_of, stamps_of
from memclean.store.document import Document
from memclean.store.statements import is_in_record, stated
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.wording import span_of

_LONGEST_REMOVED = 1_500

_OpenDate = tuple[WrittenDate | PartialDate, Mention, Severity]


def check(document: Document, store: Store) -> Iterator[Finding]:
    dates = {found[1]: found for found in document.derived(_open_dates)}
    for owner, mentions in by_passage(store, document, dates):
        yield from _passed(document, store, [dates[mention] for mention in mentions], owner)


def _passed(
    document: Document, store: Store, dates: list[_OpenDate], owner: Document
) -> Iterator[Finding]:
    today = store.now.date()
    passed: dict[Severity, dict[Mention, date]] = {Severity.WARNING: {}, Severity.INFO: {}}
    for written, mention, severity in dates:
        day = _latest_reading(written, document, store)
        if day and day < today and not _runs_on(mention, today):
            is_history = owner.is_feedback or _was_written_after(day, owner, store)
            passed[Severity.INFO if is_history else severity][mention] = day
    is_warning = bool(passed[Severity.WARNING])
    days = passed[Severity.WARNING] or passed[Severity.INFO]
    if not days:
        return
    latest = max(days, key=days.__getitem__)
    ago = span_of((today - days[latest]).total_seconds())
    yield PAST_DATE.finding(
        document.path,
        f"The deadline {latest.words} passed {ago} ago."
        if is_warning
        else f"Mentions {latest.words}, which was {ago} ago.",
        None if is_warning else Severity.INFO,
        line=document.line_at(latest.start),
        key="\0".join(distinct_words(list(days))),
        evidence=quotes(document, list(days)),
    )


def _open_dates(document: Document) -> list[_OpenDate]:
    whole = find_dates(document.text)
    ends = {written.end for written in whole}
    partial = [written for written in find_partial_dates(document.text) if written.end not in ends]
    dates: dict[tuple[int, int], WrittenDate | PartialDate] = {w[:2]: w for w in whole}
    dates |= {written[:2]: written for written in partial}
    found: list[_OpenDate] = []
    for mention in stated(document, sorted(dates)):
        written = dates[mention.start, mention.end]
        # A dated section records how things stood then, and a feedback note tells of past cases.
        is_record = document.is_feedback or is_in_record(document, mention.start)
        if is_deadline(mention):
            found.append((written, mention, Severity.INFO if is_record else Severity.WARNING))
        elif document.type in ("project", "") and not is_record and may_be_deadline(mention):
            found.append((written, mention, Severity.INFO))
    return found


def _latest_reading(
    written: WrittenDate | PartialDate, document: Document, store: Store
) -> date | None:
    """A date has passed only if it has on every reading."""
    if isinstance(written, WrittenDate):
        return written.readings[-1]
    changed = age_of(store, document).changed
    return written.latest(changed.when.date() if changed else None)


def _was_written_after(day: date, document: Document, store: Store) -> bool:
    """Whether the note was begun when the day had already passed, and so tells of it knowingly."""
    created = stamps_of(store, document).created
    return bool(created and created.when.date() > day)


def _runs_on(mention: Mention, today: date) -> bool:
    """The start of a period that has not ended, or a deadline that was extended."""
    return any(later.readings[-1] >= today for later in find_dates(mention.sentence_after))


def _offer_removals(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Offer to archive or delete the short notes. In a long one, a date is one fact of many."""
    short = [one for one in findings if len(store.documents[one.path].body) <= _LONGEST_REMOVED]
    yield from offer_archive_note(store, short)
    yield from offer_delete_note(store, short)


PAST_DATE = Rule(
    name="past-date",
    severity=Severity.WARNING,
    heading="Dates that have passed",
    finds='A deadline or the end of a freeze that has passed: "frozen until March 3, 2026". Other '
    "past dates that a project note may have looked forward to are info.",
    why="The agent goes on honouring a freeze that ended, or planning for a launch that is over.",
    repair="Say what came of it, or archive or delete a short note if that was all it held.",
    check=every(check, *INDEX_ROLES, *MEMORY_ROLES),
    planners=(_offer_removals, offer_entry_edits),
)
