"""What a note states in its own words."""

import re

from memclean.store.document import Document
from memclean.text.markdown import Span, quiet_spans
from memclean.text.splice import Splice, spliced

_DATE_AS_CODE = re.compile(r"`(\d{4}-\d\d-\d\d)`")


def statements_of(document: Document) -> str:
    """Like `prose`, but with the description, since the agent reads that first.

    Inline code leaves a mark, so that the words on its two sides do not read as neighbours.
    """
    text = document.text
    start, end = _description(document)
    header = [Span("header", 0, start), Span("header", end, document.body_start)]
    spans = [*header, *quiet_spans(text[:end], start), *document.quiet_spans]
    return spliced(text, (Splice(span.start, span.end, _stand_in(text, span)) for span in spans))


def _description(document: Document) -> tuple[int, int]:
    field = document.header.field("description") if document.header else None
    if field is None or not field.value:
        return 0, 0
    start, end = field.value_start, field.end
    is_quoted = end - start > 1 and document.text[start] == document.text[end - 1] in "\"'"
    return start + is_quoted, end - is_quoted


def _stand_in(text: str, span: Span) -> str:
    written = text[span.start : span.end]
    if span.kind != "code":
        return "\n".join([" " * len(line) for line in written.split("\n")])
    day = _DATE_AS_CODE.fullmatch(written)
    return f" {day[1]} " if day else "¤".ljust(len(written))
