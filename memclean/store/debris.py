"""Find what a machine left in a file: tool-call markup, pipeline output and repeated blocks."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from memclean.store.document import Document
from memclean.store.entries import entry_at
from memclean.text.lazy_regex import lazy_regex

MARKUP, TOKEN, PIPELINE, REPEAT = (
    "tool-call markup",
    "a control token",
    "raw pipeline output",
    "a repeated block",
)

_TAG = (
    r"</?(?:\w+:)?(?:function_(?:calls|results)|tool_(?:call|use|result|response)s?)>"
    r"""|<(?:\w+:)?(?:invoke|parameter) name=["'][^"'\n]{1,80}["']>"""
    r"|</(?:\w+:)?(?:invoke|parameter)>"
)
_TOKEN = r"<[|｜][\w▁]{2,30}[|｜]>"
_ONE_MARK = lazy_regex(f"{_TAG}|{_TOKEN}")
_MARKS = lazy_regex(rf"(?:(?:</content>\s*)?(?:{_TAG})|(?P<token>{_TOKEN}))+")
# A candidate that OpenClaw staged for promotion, with its scores.
_CANDIDATE = lazy_regex(r"Candidate:[^\n]{0,2000}?\s+(?:- )?confidence: ?[01]\.\d")
_FEWEST_LINES, _FEWEST_WORDS, _SHORTEST_RUN = 3, 15, 8


class Debris(NamedTuple):
    """A span of `Document.text` that can go without the loss of a fact."""

    start: int
    end: int
    kind: str


def debris_of(document: Document) -> list[Debris]:
    """A file's debris, in order and never overlapping. What stands in code is left out."""
    return document.derived(_debris)


def _debris(document: Document) -> list[Debris]:
    found = [*_marks(document), *_candidates(document), *_repeats(document)]
    apart: list[Debris] = []
    for debris in sorted(found, key=lambda debris: (debris.start, -debris.end)):
        if not apart or debris.start >= apart[-1].end:
            apart.append(debris)
    return apart


def _marks(document: Document) -> Iterator[Debris]:
    text = document.text
    for mark in _MARKS.finditer(document.prose) if _ONE_MARK.search(text) else ():
        start, end = mark.span()
        before, after = text[max(start - 1, 0) : start].strip("\n"), text[end : end + 1].strip("\n")
        # A sentence that speaks of a tag sets it apart like a word, and goes on after it.
        if not after or (before not in ('"', "'", "“", "(", " ") and after != " "):
            fills_line = not before and not after
            yield Debris(
                start, min(end + fills_line, len(text)), TOKEN if mark["token"] else MARKUP
            )


def _candidates(document: Document) -> Iterator[Debris]:
    text = document.text
    for found in _CANDIDATE.finditer(document.prose) if "Candidate:" in text else ():
        block = entry_at(document, found.start()).block
        if block.kind == "item":
            end = block.end
            while (below := entry_at(document, end + 1).block).parent is block and below.end > end:
                end = below.end
            yield Debris(block.start, min(end + 1, len(text)), PIPELINE)


def _repeats(document: Document) -> Iterator[Debris]:
    """Runs of lines that stand earlier in the file too. `§` entries are compared one by one."""
    lines = [line.strip() for line in document.lines]
    numbers = [at for at, line in enumerate(lines) if line]
    lines = [lines[at] for at in numbers]
    if len(lines) - len(set(lines)) < _FEWEST_LINES or "§" in lines:
        return
    yield from _runs(document, numbers)
    first_at: dict[tuple[str, ...], int] = {}
    at = 0
    while at + _FEWEST_LINES <= len(lines):
        first = first_at.setdefault(tuple(lines[at : at + _FEWEST_LINES]), at)
        length = 0
        while first + length < at <= len(lines) - length - 1:
            if lines[first + length] != lines[at + length]:
                break
            length += 1
        # Elsewhere, under a heading of its own, the same lines may be said of something else.
        if length >= _FEWEST_LINES and (first + length == at or lines[at].startswith("#")):
            starts = document.line_starts
            end = starts[numbers[at + length]] if at + length < len(lines) else len(document.text)
            if _can_go(document, starts[numbers[at]], end, starts[numbers[first]]):
                yield Debris(starts[numbers[at]], end, REPEAT)
                first_at[tuple(lines[at : at + _FEWEST_LINES])] = at
        at += max(length, 1)


def _runs(document: Document, numbers: list[int]) -> Iterator[Debris]:
    """All but the first of many copies of one line, which blocks would leave a few of."""
    # Two masked secrets look alike.
    lines, starts = document.source.split("\n"), document.line_starts
    for line, run in groupby(numbers, key=lambda at: lines[at]):
        ends = [starts[at] + len(line) for at in run]
        words = document.prose[ends[0] : ends[-1]].split()
        if len(ends) >= _SHORTEST_RUN and len(words) >= _FEWEST_WORDS:
            yield Debris(ends[0], ends[-1], REPEAT)


def _can_go(document: Document, start: int, end: int, first: int) -> bool:
    """Whether it is whole paragraphs or items of prose, and the very same text as the first."""
    if start < document.body_start or len(document.prose[start:end].split()) < _FEWEST_WORDS:
        return False
    if any(span.start < at < span.end for span in document.code_spans for at in (start, end)):
        return False
    # Two masked secrets look alike.
    copy = document.source[start:end].split()
    if document.source[first:start].split()[: len(copy)] != copy:
        return False
    above = [entry_at(document, at).block.parent for at in (max(first, document.body_start), start)]
    is_section = document.text.startswith("#", start)
    ends_section = end == len(document.text) or document.text.startswith("#", end)
    is_adjacent = len(document.text[first:start].split()) == len(copy)
    return is_adjacent or (is_section and ends_section and above[0] is above[1])
