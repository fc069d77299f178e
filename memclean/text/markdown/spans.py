"""Find a Markdown file's code, comments and headings, in linear time."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from memclean.text.lazy_pattern import lazy_pattern

# It opens with one set of characters, which lets the scan skip all others.
_OPENER = lazy_pattern(r"[`~<](?:(?<=`)(?:(?P<simple>[^`\n]++`(?!`))|`*+)|(?<=~)~~++|(?<=<)!--)")
# For a text with no other opener. A scan for one character is quicker still.
_TICK_OPENER = lazy_pattern(r"`(?:(?P<simple>[^`\n]++`(?!`))|`*+)")
_BACKTICKS = lazy_pattern(r"`+")
_LINE_PREFIX = lazy_pattern(r"[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?")
_HEADING = lazy_pattern(r"^ {0,3}(#{1,6})[ \t]+(\S.*)$", re.MULTILINE)
_LONGEST_PREFIX = 40


class Span(Struct, frozen=True, gc=False):
    kind: str
    """fence, code (inline) or comment."""
    start: int
    end: int


class Heading(NamedTuple):
    level: int
    title: str
    start: int


def quiet_spans(text: str, start: int = 0) -> list[Span]:
    """Fenced code, inline code and HTML comments, in order."""
    spans: list[Span] = []
    at = start
    line_end = comment_end = paragraph_end = -1
    runs: dict[int, deque[int]] = {}
    has_others = ("~" in text and "~~~" in text) or ("<" in text and "<!--" in text)
    next_opener = (_OPENER if has_others else _TICK_OPENER).search
    while opener := next_opener(text, at):
        begin, at = opener.span()
        if opener["simple"] and text[begin - 1 : begin] != "\\":
            spans.append(Span("code", begin, at))
            continue
        mark = "`" if opener["simple"] else opener[0]
        at = begin + len(mark)
        if begin > line_end:
            line_end = _next(text, "\n", begin, line_end)
            runs = _backtick_runs(text, begin, line_end)
        if mark == "<!--":
            comment_end = _next(text, "-->", at, comment_end)
            paragraph_end = _next(text, "\n\n", at, paragraph_end)
            # Only a comment that opens its line may hold a blank line.
            limit = len(text) if _opens_line(text, begin) else paragraph_end
            if comment_end < limit:
                at = comment_end + 3
                spans.append(Span("comment", begin, at))
        elif text[begin - 1 : begin] == "\\":
            continue
        elif len(mark) >= 3 and _opens_fence(text, opener, line_end):
            at = _fence_end(text, mark, line_end)
            spans.append(Span("fence", begin, at))
        elif mark[0] == "`":
            closers = runs.get(len(mark), deque())
            while closers and closers[0] <= begin:
                closers.popleft()
            if closers:
                at = closers.popleft() + len(mark)
                spans.append(Span("code", begin, at))
    return spans


def block_spans(spans: Iterable[Span]) -> list[Span]:
    """All but inline code, which is part of its sentence."""
    return [span for span in spans if span.kind != "code"]


def blanked(text: str, spans: list[Span]) -> str:
    """The text with spaces over the spans, so that offsets and line numbers still hold."""
    parts: list[str] = []
    at = 0
    for span in spans:
        start, end = span.start, span.end
        if end <= at:
            continue
        if start < at:
            start = at
        parts += text[at:start], blank(text[start:end])
        at = end
    return "".join([*parts, text[at:]])


def blank(text: str) -> str:
    if "\n" not in text:
        return " " * len(text)
    return "\n".join([" " * len(line) for line in text.split("\n")])


def headings(text: str, prose: str) -> Iterator[Heading]:
    """Found in `prose`, so never inside code; titled from `text`, so with their code spans."""
    for match in _HEADING.finditer(prose.replace("#  ", "# x")):
        title = text[match.end(1) : match.end()].strip()
        # Closing hashes need a space before them; "C#" keeps its own.
        if (bare := title.rstrip("#")) != title and bare[-1:] in " \t":
            title = bare.strip()
        if title:
            yield Heading(len(match[1]), title, match.start())


def _next(text: str, mark: str, at: int, known: int) -> int:
    """Where `mark` comes next, or the text's end. Reusing the last answer keeps scans linear."""
    found = known if known >= at else text.find(mark, at)
    return len(text) if found < 0 else found


def _backtick_runs(text: str, start: int, end: int) -> dict[int, deque[int]]:
    runs: dict[int, deque[int]] = defaultdict(deque)
    for run in _BACKTICKS.finditer(text, start, end):
        runs[len(run[0])].append(run.start())
    return runs


def _opens_line(text: str, at: int) -> bool:
    """Whether only indentation, quote marks and a bullet stand before `at`."""
    window = max(0, at - _LONGEST_PREFIX)
    line_start = text.rfind("\n", window, at) + 1
    return line_start >= window and bool(_LINE_PREFIX.fullmatch(text, line_start, at))


def _opens_fence(text: str, opener: re.Match[str], line_end: int) -> bool:
    if not _opens_line(text, opener.start()):
        return False
    return opener[0][0] == "~" or text.find("`", opener.end(), line_end) < 0


def _fence_end(text: str, mark: str, start: int) -> int:
    closer = re.compile(rf"^[ \t>]*+{mark[0]}{{{len(mark)},}}+[ \t]*$", re.MULTILINE)
    match = closer.search(text, start)
    return match.end() if match else len(text)
