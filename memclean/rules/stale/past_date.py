"""A deadline that has passed, or a past date told as if it were the present."""

from collections.abc import Iterator
from datetime import date

from memclean.model.finding import Finding, Severity
from memclean.repairs.removal import offer_archive, offer_delete
from memclean.rules.rule import Rule, each
from memclean.rules.stale.clues import distinct_words, quotes
from memclean.store.age import age_of
from memclean.store.document import Document
from memclean.store.statements import stated
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.dates.deadlines import is_open_deadline, is_unanchored
from memclean.text.dates.partial import PartialDate, find_partial_dates
from memclean.text.dates.written import WrittenDate, find_dates
from memclean.text.mention import Mention
from memclean.text.wording import span_of

_OpenDate = tuple[WrittenDate | PartialDate, Mention, Severity]


def check(document: Document, store: Store) -> Iterator[Finding]:
    today = store.now.date()
    passed: dict[Severity, dict[Mention, date]] = {Severity.WARNING: {}, Severity.INFO: {}}
    for written, mention, severity in document.derived(_open_dates):
        day = _latest_reading(written, document, store)
        if day and day < today and not _runs_on(mention, today):
            passed[severity][mention] = day
    is_deadline = bool(passed[Severity.WARNING])
    days = passed[Severity.WARNING] or passed[Severity.INFO]
    if not days:
        return
    latest = max(days, key=days.__getitem__)
    ago = span_of((today - days[latest]).total_seconds())
    yield PAST_DATE.finding(
        document.path,
        f"The deadline {latest.words} passed {ago} ago."
        if is_deadline
        else f"{latest.words} was {ago} ago, but is not told as history.",
        None if is_deadline else Severity.INFO,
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
        may_be_info = document.type == "project" and isinstance(written, WrittenDate)
        if is_open_deadline(mention):
            found.append((written, mention, Severity.WARNING))
        elif may_be_info and is_unanchored(mention):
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


def _runs_on(mention: Mention, today: date) -> bool:
    """The start of a period that has not ended, or a deadline that was extended."""
    return any(later.readings[-1] >= today for later in find_dates(mention.sentence_after))


PAST_DATE = Rule(
    name="past-date",
    severity=Severity.WARNING,
    heading="Dates that have passed",
    finds='A deadline, freeze or planned day that has passed: "frozen until March 3, 2026". As '
    "info, another past date that a project note does not tell as history. "
    '"Shipped on", "since" and dated headings are left alone.',
    why="The agent goes on honouring a freeze that ended, or planning for a launch that is over.",
    repair="Say what came of it, or archive or delete the note if that was all it held.",
    check=each(check, *MEMORY_ROLES),
    planners=(offer_archive, offer_delete),
)
