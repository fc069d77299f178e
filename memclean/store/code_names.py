"""The names of code that a note or an index gives in backticks."""

from itertools import islice
from typing import NamedTuple

from memclean.language.mention import MOST_MENTIONS
from memclean.store.document import Document
from memclean.text.code_names import find_code_names
from memclean.text.lazy_regex import lazy_regex

_TICKED = lazy_regex(r"`[^`\n]+`")


class CodeName(NamedTuple):
    name: str
    start: int
    end: int


def code_names_of(document: Document) -> list[CodeName]:
    """Return those of the description and the body, in order."""
    return document.derived(_code_names)


def _code_names(document: Document) -> list[CodeName]:
    text = document.text
    spans = [found.span() for found in _TICKED.finditer(text, 0, document.body_start)]
    spans += [(span.start, span.end) for span in document.code_spans if span.kind == "code"]
    names = (
        CodeName(name, start + first, start + last)
        for start, end in spans
        for name, first, last in find_code_names(text[start:end])
    )
    return list(islice(names, MOST_MENTIONS))
