"""Find a Markdown file's code, comments and headings, with a CommonMark parser."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyromark
from msgspec import Struct

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown import tables

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_TAG_OPENER = lazy_regex(r"<(?!!--)")
# Emphasis, links and entities change nothing that is sought here, and would triple the events.
_PLAINER = bytes.maketrans(b"_[]&\r\0\v\f", b"xxxx xxx")
_UNDERLINED = lazy_regex(r" {0,3}(?![a-z_]++:)(?P<title>.++)\n {0,3}(?P<line>={3,}+|-{3,}+)\s*+")
_CODE_TAG = lazy_regex(r"<(/?)(pre|code)(?: [^<>\n]{0,200}+)?>", re.IGNORECASE)
_CONFLICT_REACH = 10_000


class Span(Struct, frozen=True, gc=False):
    """A stretch of a text that is not prose."""

    kind: str
    """fence (a block of code, fenced or indented), code (inline) or comment."""
    start: int
    end: int


class Heading(NamedTuple):
    """A heading, and where it stands."""

    level: int
    title: str
    start: int
    end: int
    """Before its last line end. An underline is part of it."""


class Parsed(NamedTuple):
    """What the parser found in a file."""

    code_spans: list[Span]
    """Blocks of code, inline code and HTML comments, in order."""
    headings: list[Heading]


def parse(text: str, start: int = 0) -> Parsed:
    """The structure of `text` from `start` on."""
    parsed = _parse(text, _simplified(text[start:]), start)
    return _with_html_code(text, start, parsed) if _CODE_TAG.search(text, start) else parsed


def code_spans(text: str, start: int = 0) -> list[Span]:
    """Blocks of code, inline code and HTML comments, in order."""
    return parse(text, start).code_spans


def headings(text: str, prose: str) -> list[Heading]:
    """The headings that `prose` leaves standing. A fence that it did not blank hides none."""
    unfenced = prose.replace("```", "xxx").replace("~~~", "xxx")
    return _parse(text, _simplified(unfenced), 0).headings


def titles_above(headings: Iterable[Heading], offset: int) -> list[str]:
    """The titles of the section that holds an offset, and of the sections that hold that one."""
    titles: dict[int, str] = {}
    for heading in headings:
        if heading.start > offset:
            break
        titles = {level: title for level, title in titles.items() if level < heading.level}
        titles[heading.level] = heading.title
    return list(titles.values())


def block_spans(spans: Iterable[Span]) -> list[Span]:
    """The spans other than inline code, which is part of its sentence."""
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


def _simplified(text: str) -> str:
    """What the parser reads: ASCII of the same length, so that its byte ranges are offsets.

    An agent reads a note unrendered. So Markdown inside an HTML tag is still Markdown, and
    a comment that is never closed hides nothing.
    """
    text = text.replace("\ufeff", " ").replace("\n• ", "\n- ")
    text = text.encode("ascii", "replace").translate(_PLAINER).decode().replace("**", "xx")
    if "<" in text:
        closed, closer, rest = text.rpartition("-->")
        text = _TAG_OPENER.sub("x", closed) + closer + rest.replace("<", "x")
    return tables.ROW.sub(_as_one_cell, text) if "|" in text else text


def _as_one_cell(row: re.Match[str]) -> str:
    """A row without its inner bars: writers seldom escape one in code, where it ends a cell."""
    indent, _, rest = row[0].partition("|")
    return f"{indent}|{'-' * len(rest) if tables.is_rule(row[0]) else rest.replace('|', 'x')}"


def _parse(text: str, simplified: str, offset: int) -> Parsed:
    parsed = Parsed([], [])
    for event, place in _PARSER.events_with_range(simplified):
        if "Text" in event or "End" in event or isinstance(event, str):
            continue
        start, end = offset + place["start"], offset + place["end"]
        if "Code" in event:
            parsed.code_spans.append(Span("code", start, end))
        elif "InlineHtml" in event:
            parsed.code_spans.append(Span("comment", start, end))
        elif (tag := event.get("Start")) == "HtmlBlock":
            parsed.code_spans.extend(_in_comment_block(text, start, end))
        elif isinstance(tag, dict) and "CodeBlock" in tag:
            parsed.code_spans.append(_code_block(text, start, end, tag["CodeBlock"] != "Indented"))
        elif isinstance(tag, dict) and "Heading" in tag:
            line_start = max(offset, text.rfind("\n", 0, start) + 1)
            # A heading inside a quote or after a bullet starts no section of the file.
            if start - line_start < 4 and not text[line_start:start].strip(" \ufeff"):
                level = int(tag["Heading"]["level"][1])
                parsed.headings.extend(_heading(text, level, line_start, end))
    return parsed


def _with_html_code(text: str, start: int, parsed: Parsed) -> Parsed:
    """What stands between <pre> or <code> and its closing tag is code too."""
    found, opened = [], {}
    for tag in _CODE_TAG.finditer(blanked(text, parsed.code_spans), start):
        if not tag[1]:
            opened[tag[2].lower()] = tag.start()
        elif (at := opened.pop(tag[2].lower(), None)) is not None:
            has_own_lines = text[at - 1 : at] in "\n" and text[tag.end() : tag.end() + 1] in "\n"
            is_block = has_own_lines and text.find("\n", at, tag.end()) >= 0
            found.append(Span("fence" if is_block else "code", at, tag.end()))
    spans: list[Span] = []
    for span in sorted([*parsed.code_spans, *found], key=lambda span: span.start):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    outside = blanked(text, spans)
    return Parsed(spans, [h for h in parsed.headings if outside[h.start : h.end].strip()])


def _code_block(text: str, start: int, end: int, is_fenced: bool) -> Span:
    """The span of a block of code. A fence that is never closed reaches the text's end."""
    code = text[start:end]
    if not is_fenced or end < len(text):
        end = start + len(code.rstrip(" \t\r\n"))
    return Span("fence", start + len(code) - len(code.lstrip(" \t")), end)


def _in_comment_block(text: str, start: int, end: int) -> Iterator[Span]:
    """The comment, and the spans on the rest of its last line, which the parser passes over."""
    if (closer := text.find("-->", start, end)) >= 0:
        yield Span("comment", text.index("<", start), closer + 3)
        if (rest := text[closer + 3 : end]).strip():
            yield from _parse(text, _simplified("x" + rest), closer + 2).code_spans


def _heading(text: str, level: int, start: int, end: int) -> Iterator[Heading]:
    written = text[start:end].rstrip("\r\n")
    if "\n" in written:
        is_in_conflict = text.find("<<<<<<<", max(0, start - _CONFLICT_REACH), end) >= 0
        title = _underlined_title(written, is_in_conflict)
    else:
        title = _title_after_hashes(written)
    if title:
        yield Heading(level, title, start, start + len(written))


def _title_after_hashes(line: str) -> str:
    title = line.lstrip(" \ufeff").lstrip("#").strip()
    # Closing hashes need a space before them; "C#" keeps its own.
    bare = title.rstrip("#")
    return bare.strip() if bare[-1:] in " \t" else title


def _underlined_title(lines: str, is_in_conflict: bool) -> str:
    """An underlined heading's title. Empty for a paragraph, stray frontmatter or a conflict."""
    match = _UNDERLINED.fullmatch(lines)
    if not match or (match["line"] == "=======" and is_in_conflict):
        return ""
    return match["title"].lstrip("\ufeff").strip()
