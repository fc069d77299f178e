"""Find a file's sections by title, and add to them."""

from collections.abc import Sequence
from typing import NamedTuple

from memclean.store.document import Document
from memclean.text.splice import Splice


class Section(NamedTuple):
    """A heading and all that lies under it."""

    title: str
    """In lower case, without emphasis or a closing colon."""
    level: int
    start: int
    """Where its heading starts."""
    end: int
    """Where the next heading of the same or a higher level starts."""


def sections_of(document: Document) -> list[Section]:
    return document.derived(_sections)


def section_named(document: Document, title: str) -> Section | None:
    return next((s for s in sections_of(document) if s.title == title.lower()), None)


def section_at(document: Document, offset: int, *titles: str) -> str | None:
    """Which of these sections holds the offset."""
    named = ((title, section_named(document, title)) for title in titles)
    return next((title for title, s in named if s and s.start <= offset < s.end), None)


def add_to_section(document: Document, title: str, lines: str, before: Sequence[str]) -> Splice:
    """Add lines, each with its line end, at the end of a section.

    A section that is not there is started above the first of the sections `before`, or last.
    """
    text = document.source
    if section := section_named(document, title):
        at = _after_last_line(text, section.end)
        is_empty = text.find("\n", section.start, at - 1) < 0
        return _insertion(text, at, "\n" * is_empty + lines)
    block = f"## {title}\n" + (lines and f"\n{lines}")
    later = (s.start for name in before if (s := section_named(document, name)))
    return inserted_block(text, min(later, default=len(text)), block)


def inserted_block(text: str, at: int, block: str) -> Splice:
    """Add whole lines at the start of a line or at the end, set off by blank lines."""
    return Splice(at, at, _gap(text, at) + block + "\n" * (at < len(text)))


def _sections(document: Document) -> list[Section]:
    sections = []
    ends = dict.fromkeys(range(1, 7), len(document.text))
    for level, title, start, _ in reversed(document.headings):
        sections.append(Section(title.strip("*_: ").lower(), level, start, ends[level]))
        ends.update(dict.fromkeys(range(level, 7), start))
    return sections[::-1]


def _after_last_line(text: str, end: int) -> int:
    line_end = text.find("\n", len(text[:end].rstrip()))
    return len(text) if line_end < 0 else line_end + 1


def _insertion(text: str, at: int, lines: str) -> Splice:
    return Splice(at, at, lines if text[at - 1] == "\n" else "\n" + lines)


def _gap(text: str, at: int) -> str:
    """The line ends that put a blank line before `at`."""
    if not at or text.endswith("\n\n", 0, at):
        return ""
    return "\n" if text[at - 1] == "\n" else "\n\n"
