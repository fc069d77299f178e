"""The parts of a note that say when they are from, or that they are history."""

import re
from bisect import bisect_right

from memclean.language.dates.written import find_dates
from memclean.store.document import Document

_HISTORY = re.compile(r"\W*(?:done|completed?|shipped|resolved|history|changelog)\b", re.IGNORECASE)


def is_in_record(document: Document, offset: int) -> bool:
    """Whether the file's name has a date, or a heading above has one or announces history."""
    starts, is_record = document.derived(_sections)
    return is_record[bisect_right(starts, offset) - 1]


def _sections(document: Document) -> tuple[list[int], list[bool]]:
    if find_dates(document.path.replace("_", " ")):
        return [0], [True]
    starts, is_record, record_level = [0], [False], 0
    for heading in document.headings:
        if heading.level <= record_level or not record_level:
            opens = find_dates(heading.title) or _HISTORY.match(heading.title)
            record_level = heading.level if opens else 0
        starts.append(heading.start)
        is_record.append(record_level > 0)
    return starts, is_record
