"""Cut Markdown into sentences."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec import Struct

from memclean.language.splitting import BLOCK_START, runs_on, sentence_spans
from memclean.language.terms import Terms, terms_of
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import FENCES
from memclean.text.wording import clipped

_MOST_SENTENCES = 300
_LONGEST_PARAGRAPH = 4_000
_LONGEST_QUOTE = 400
_FENCE = FENCES[0]
_SECTION = lazy_regex(
    r"[*#\s]*+(why|how to apply|reason|context|background)\b[^:*\n]{0,40}+[:*.\s]*", re.I
)


class Sentence(Struct, frozen=True, eq=False, dict=True):
    """One sentence of a Markdown text, with the kind of block that it stands in."""

    text: str
    line: int
    is_reason: bool = False
    """It tells why, or what once happened, and not what holds."""
    is_heading: bool = False
    is_code: bool = False
    is_item: bool = False
    """It stands in a list."""
    is_quote: bool = False
    """It stands in a block quote or a table."""

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.text)


def sentences_of(text: str, first_line: int = 1, most: int = _MOST_SENTENCES) -> list[Sentence]:
    """The first `most` sentences of a Markdown text. Fenced code gives one for each line."""
    return list(islice(read_sentences(text, first_line), most))


def read_sentences(text: str, first_line: int = 1) -> Iterator[Sentence]:
    """Yield the sentences one by one, for a reader who may stop early."""
    is_reason = False
    for line, opening, paragraph in _paragraphs(text, first_line):
        is_heading = opening.startswith("#")
        section = _SECTION.match(paragraph)
        if section and (is_heading or ":" in section[0] or "*" in section[0]):
            is_reason = section[1].lower() != "how to apply"
            paragraph = paragraph[section.end() :]
        elif is_heading or paragraph.startswith("**"):
            is_reason = False
        is_code = opening == _FENCE
        is_quote = opening.startswith(">") or paragraph.startswith("|")
        is_item = bool(opening) and not (is_heading or is_code or is_quote)
        for start, end in sentence_spans(paragraph[:_LONGEST_PARAGRAPH]):
            at = line + paragraph.count("\n", 0, start)
            said = paragraph[start:end].replace("\n", " ")
            yield Sentence(said, at, is_reason, is_heading, is_code, is_item, is_quote)


def _paragraphs(text: str, first_line: int) -> Iterator[tuple[int, str, str]]:
    """The first line's number, its list, heading or fence mark, and the unwrapped text."""
    start, opening, above = first_line, "", ""
    lines: list[str] = []
    in_fence = False
    for number, line in enumerate(map(str.strip, text.split("\n")), first_line):
        if line.startswith(FENCES):
            in_fence, line = not in_fence, ""
        is_wrapped, above = not in_fence and runs_on(above, line), line
        if is_wrapped and lines:
            lines.append(line)
            continue
        mark = None if in_fence else BLOCK_START.match(line)
        if lines:
            yield start, opening, "\n".join(lines)
        start, opening = number, mark[0] if mark else ""
        lines = [line[len(opening) :]] if line else []
        opening = _FENCE if in_fence else opening
    if lines:
        yield start, opening, "\n".join(lines)


def quoted(sentence: Sentence) -> str:
    return clipped(sentence.text, _LONGEST_QUOTE)


def dice(left: Terms, right: Terms) -> float:
    """The share of their terms that two sets have in common."""
    return 2 * len(left & right) / (len(left) + len(right) or 1)
