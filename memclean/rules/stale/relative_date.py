"""A date that meant something only on the day it was written."""

from bisect import bisect_right
from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.repairs.absolute_date import day_of_writing, offer_absolute_dates
from memclean.rules.rule import Rule, each
from memclean.rules.stale.clues import distinct_words, quotes
from memclean.store.document import Document
from memclean.store.statements import stated
from memclean.store.store import MEMORY_ROLES, Store
from memclean.text.dates.relative import Phrase, is_loose_date, relative_spans
from memclean.text.dates.rewording import absolute_wording
from memclean.text.dates.written import parse_date
from memclean.text.wording import listed


def check(document: Document, store: Store) -> Iterator[Finding]:
    phrases = document.derived(_loose_phrases)
    if not phrases:
        return
    written = day_of_writing(store, document)
    if written:
        day = written.when.date()
        splices = [splice for p in phrases if (splice := absolute_wording(p, day))]
        basis = Clue(f"Written on {day}, going by {written.source}.")
    else:
        splices = []
        basis = Clue("Neither the note, its transcript nor git shows one day of writing.")
    mentions = [phrase.mention for phrase in phrases]
    words = distinct_words(mentions)
    yield RELATIVE_DATE.finding(
        document.path,
        f"Says {listed([f'“{word}”' for word in words])} without a date.",
        Severity.INFO if all(phrase.kind == "vague" for phrase in phrases) else None,
        line=document.line_at(mentions[0].start),
        key="\0".join(mention.words for mention in mentions),
        evidence=(*quotes(document, mentions), basis),
        data=splices,
    )


def _loose_phrases(document: Document) -> list[Phrase]:
    """A heading that opens with a date gives the day for its section, as in a log."""
    kinds = relative_spans(document.text)
    candidates = (Phrase(kinds[m.start, m.end], m) for m in stated(document, kinds))
    phrases = list(filter(is_loose_date, candidates))
    if not phrases:
        return []
    starts, dated, dated_level = [0], [False], 0
    for heading in document.headings:
        if heading.level <= dated_level or not dated_level:
            dated_level = heading.level if parse_date(heading.title.lstrip("[*")) else 0
        starts.append(heading.start)
        dated.append(dated_level > 0)
    return [p for p in phrases if not dated[bisect_right(starts, p.mention.start) - 1]]


RELATIVE_DATE = Rule(
    name="relative-date",
    severity=Severity.WARNING,
    heading="Relative dates",
    finds='"Yesterday", "next sprint", "by Friday" or "merged today", used as a date. Quotes, '
    'code, names, routines, "today" meaning "at present", and a phrase with its date beside it '
    'are left alone. "Recently" is only info.',
    why="The agent reads the note weeks later, and takes the phrase to count from that day.",
    repair="Write the date out. memclean offers it when the note, its transcript or git shows "
    "the day of writing, and says which.",
    check=each(check, *MEMORY_ROLES),
    planners=(offer_absolute_dates,),
)
