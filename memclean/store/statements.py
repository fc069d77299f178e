"""What a note states in its own words, and which parts of it are a record of the past."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice

from memclean.language.dates.written import find_dates
from memclean.language.mention import MOST_MENTIONS, Mention
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import Span, blank, code_spans

_DATE_AS_CODE = lazy_regex(r"`\d{4}-\d\d-\d\d`")
_HISTORY = lazy_regex(r"\W*(?:done|completed?|shipped|resolved|history|changelog)\b", re.IGNORECASE)


def stated(document: Document, spans: Iterable[tuple[int, int]]) -> Iterator[Mention]:
    """Those spans of `document.text` that lie in the note's own words, to be read within them."""
    words = ""
    for start, end in islice(spans, MOST_MENTIONS):
        if start < document.body_start and start not in range(*_description(document)):
            continue
        # Most notes have no span to read, and are spared this work.
        words = words or _statements(document)
        if words[start:end] == document.text[start:end]:
            yield Mention(words, start, end)


def _statements(document: Document) -> str:
    """The note's prose and description, with all else blanked.

    Inline code leaves a mark, so that the words on its two sides do not read as neighbours.
    """
    text = document.text
    start, end = _description(document)
    header = [Span("header", 0, start), Span("header", end, document.body_start)]
    in_description = code_spans(text[:end], start) if "`" in text[start:end] else []
    parts: list[str] = []
    at = 0
    for span in (header[0], *in_description, header[1], *document.code_spans):
        written = text[span.start : span.end]
        parts += (
            text[at : span.start],
            _code_mark(written) if span.kind == "code" else blank(written),
        )
        at = span.end
    return "".join([*parts, text[at:]])


def _description(document: Document) -> tuple[int, int]:
    field = document.header_field("description")
    if field is None or not field.value:
        return 0, 0
    start, end = field.value_start, field.end
    is_quoted = end - start > 1 and document.text[start] == document.text[end - 1] in "\"'"
    return start + is_quoted, end - is_quoted


def _code_mark(written: str) -> str:
    is_date = written.startswith("`20") and _DATE_AS_CODE.fullmatch(written)
    return written.replace("`", " ") if is_date else "¤".ljust(len(written))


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
