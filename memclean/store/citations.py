"""The paths that a note cites."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import astuple

from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.cited_paths import CitedPath, as_cited_path, find_cited_paths

_MOST_CITATIONS = 5_000
_COMMANDS = lazy_regex(r"[`~]+ ?(?:sh|bash|zsh|fish|shell|powershell|pwsh)\b")
_ODD_CHARACTERS = lazy_regex(r"[ ()\[\]]")


def citations_of(document: Document) -> list[CitedPath]:
    """The words of a note that could be paths, in order."""
    return document.derived(_citations)


def _citations(document: Document) -> list[CitedPath]:
    return sorted(islice(_found(document), _MOST_CITATIONS), key=lambda cited: cited.start)


def _found(document: Document) -> Iterator[CitedPath]:
    """The cited paths, in no order.

    A fenced block counts only if it holds commands: the rest quote code and old output.
    """
    text = document.text
    for field in document.header.fields if document.header else ():
        yield from find_cited_paths(text, field.value_start, field.end)
    at = document.body_start
    for kind, start, end in map(astuple, document.code_spans):
        if kind == "code":
            yield from _whole_span(text, start, end)
        elif kind == "comment" or not _COMMANDS.match(text, start):
            yield from find_cited_paths(text, at, start)
            at = end
    yield from find_cited_paths(text, at, len(text))


def _whole_span(text: str, start: int, end: int) -> Iterator[CitedPath]:
    """A path with spaces or brackets, such as `app/[id]/page.tsx`, that fills its backticks."""
    code = text[start + 1 : end - 1]
    if "/" in code and _ODD_CHARACTERS.search(code) and (cited := as_cited_path(code, start + 1)):
        yield cited
