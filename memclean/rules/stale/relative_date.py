"""A date that meant something only on the day it was written."""

from bisect import bisect_left
from collections.abc import Iterator

from memclean.language.dates.relative import Reading, reading_of, relative_spans
from memclean.language.dates.rewording import absolute_wording
from memclean.language.dates.written import find_dates
from memclean.language.mention import Mention
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule, every
from memclean.rules.stale.by_passage import (
    by_passage,
    offer_entry_edits,
)
from memclean.rules.stale.clues import distinct_words, quotes
from memclean.rules.stale.fixes.absolute_date import day_of_writing, offer_absolute_dates
from memclean.store.document import Document
from memclean.store.passages import is_divided
from memclean.store.statements import is_in_record, stated
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.splice import Splice
from memclean.text.wording import listed


def check(document: Document, store: Store) -> Iterator[Finding[list[Splice]]]:
    phrases = document.derived(_undated_phrases)
    for owner, mentions in by_passage(store, document, phrases):
        yield _finding(document, store, mentions, owner)


def _finding(
    document: Document, store: Store, mentions: list[Mention], owner: Document
) -> Finding[list[Splice]]:
    phrases = document.derived(_undated_phrases)
    sure = [mention for mention in mentions if phrases[mention] is Reading.SURE]
    # In a feedback note the phrase only dates the story behind a rule, and a note that gives
    # dates elsewhere has usually said when it is from. Another entry's date says nothing.
    is_dated = not is_divided(store, owner) and owner.derived(_date_starts)
    is_warning = sure and not owner.is_feedback and not is_dated
    splices = []
    evidence = quotes(document, mentions)
    if sure and (written := day_of_writing(store, document)):
        day, source = written
        splices = [splice for phrase in sure if (splice := absolute_wording(phrase, day))]
        evidence += (Clue(f"Written on {day}, going by {source}."),)
    words = listed([f"“{word}”" for word in distinct_words(sure if is_warning else mentions)])
    return RELATIVE_DATE.finding(
        document.path,
        f"Says {words} without a date." if is_warning else f"Mentions {words}.",
        None if is_warning else Severity.INFO,
        line=document.line_at((sure if is_warning else mentions)[0].start),
        key="\0".join(mention.words for mention in mentions),
        evidence=evidence,
    ).carrying(splices)


def _undated_phrases(document: Document) -> dict[Mention, Reading]:
    """The phrases for which no date stands in the file's name, a heading above, or the line."""
    return {
        phrase: reading
        for phrase in stated(document, relative_spans(document.text))
        if (reading := reading_of(phrase))
        and not is_in_record(document, phrase.start)
        and not _has_date_nearby(document, phrase)
    }


def _has_date_nearby(document: Document, phrase: Mention) -> bool:
    """Whether a date stands on the phrase's line, or in its sentence where that wraps."""
    line = document.line_at(phrase.start)
    line_start = document.line_starts[line - 1]
    start = min(line_start, phrase.start - len(phrase.sentence_before))
    end = max(line_start + len(document.lines[line - 1]), phrase.end + len(phrase.sentence_after))
    dates = document.derived(_date_starts)
    return bisect_left(dates, start) < bisect_left(dates, end)


def _date_starts(document: Document) -> list[int]:
    """Where the body and the description give a date."""
    field = document.header_field("description")
    description = range(field.start, field.end) if field else range(0)
    starts = (written.start for written in find_dates(document.text))
    return [at for at in starts if at >= document.body_start or at in description]


RELATIVE_DATE = Rule(
    name="relative-date",
    severity=Severity.WARNING,
    heading="Relative dates",
    finds='A statement that is dated only by "yesterday", "next sprint" or the like. Looser '
    "wording is info.",
    why="The agent reads the note weeks later, and takes the phrase to count from that day.",
    repair="Write the date out. memclean offers to if it can prove the day on which the note was "
    "written.",
    check=every(check, *INDEX_ROLES, *MEMORY_ROLES),
    planners=(offer_absolute_dates, offer_entry_edits),
)
