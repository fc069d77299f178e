"""Find the parts of a state file, however damaged it is."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from memclean.layouts.state.file_format import KEYS, SECTIONS, TITLE
from memclean.text.frontmatter.strict_yaml import BadYaml, load
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown import tables
from memclean.text.markdown.spans import blanked, block_spans, code_spans, headings

_OWN_TITLES = {title.lower() for title in (TITLE, *SECTIONS)}
_KEY_LINE = lazy_regex(rf"^[ \t]*+({'|'.join(KEYS)})[ \t]*+:(.*+)", re.MULTILINE)
_HEAD_LINE = lazy_regex(rf"^(?:---.*+|[ \t]*+(?:{'|'.join(KEYS)})\b.*+)\n?", re.MULTILINE)
_TABLE_LINE = lazy_regex(r"^(?:[ \t]*+\||[^|\n]*+\|[^|\n]*+\|).*+\n?", re.MULTILINE)
_VALUE = lazy_regex(r"""\s*+["']?([^\s"']*+)["']?\s*+(?:#.*)?""")
_CONTROL = lazy_regex(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_HEAD_ALONE = lazy_regex(r"---\n((?:\w++:.*+\n){1,5})---")
_NOISE_SHARE = 0.05
_FIRST_BYTES = "---\nhefesto_version"


class Row(NamedTuple):
    start: int
    end: int
    cells: tuple[str, ...]

    @property
    def is_rule(self) -> bool:
        """The line of dashes under a table's header."""
        return all(self.cells) and tables.is_rule("|" + "|".join(self.cells))


class Section(NamedTuple):
    start: int
    body_start: int
    end: int
    rows: tuple[Row, ...]
    """Every line of its first table, the header included."""


class Value(NamedTuple):
    text: str
    offset: int


class Outline(Struct, frozen=True):
    head_end: int
    """The end of the frontmatter, or of what is left of it."""
    values: dict[str, Value]
    """Read line by line, so that they survive YAML that does not parse."""
    sections: dict[str, Section]
    """By lower-case title."""
    is_generated: bool
    """As opposed to somebody's own notes under the same file name."""


def outline_of(text: str) -> Outline:
    plain = _without_examples(text)
    titles = list(headings(text, plain))
    own = [title for title in titles if title.title.lower() in _OWN_TITLES]
    head_end = _head_end(plain, own[0].start if own else len(text), [t.start for t in titles])
    values = {key[1]: _value(key) for key in _KEY_LINE.finditer(text, 0, head_end)}
    sections: dict[str, Section] = {}
    for title, end in zip(titles, [*(t.start for t in titles[1:]), len(text)], strict=False):
        body_start = text.find("\n", title.start) + 1 or len(text)
        rows = tuple(_first_table(plain, body_start, end))
        sections.setdefault(title.title.lower(), Section(title.start, body_start, end, rows))
    has_own_shape = len(own) > 2 or (bool(own) and 2 * len(own) >= len(titles))
    return Outline(head_end, values, sections, "hefesto_version" in values or has_own_shape)


def is_wreck(text: str) -> bool:
    """Whether the text is empty, cut off in its first bytes, noise, or only broken frontmatter."""
    # A crash can pad somebody's notes with zero bytes; they are notes all the same.
    left = text.replace("\0", "").strip()
    is_noise = len(_CONTROL.findall(left)) > len(left) * _NOISE_SHARE
    has_words = any(map(str.isalnum, left))
    return _FIRST_BYTES.startswith(left) or is_noise or not has_words or _is_broken_head(left)


def _is_broken_head(text: str) -> bool:
    if head := _HEAD_ALONE.fullmatch(text):
        try:
            load(head[1])
        except BadYaml:
            return True
    return False


def _without_examples(text: str) -> str:
    """Blank code. Unlike `Document.prose`, let no unclosed `---` or fence hide the tables."""
    spans = block_spans(code_spans(text))
    if spans and spans[-1].kind == "fence":
        last_lines = text[spans[-1].start : spans[-1].end].rstrip().split("\n")
        if len(last_lines) < 2 or last_lines[-1].strip(" \t>`~"):
            spans.pop()
    return blanked(text, spans)


def _head_end(plain: str, body_start: int, heading_starts: list[int]) -> int:
    """Find the end of the last fence or key of the opening lines, short of a person's prose."""
    first = _HEAD_LINE.search(plain, 0, body_start)
    if first is None or any(start < first.start() for start in heading_starts):
        return 0
    end, fences = first.end(), int(first[0].startswith("---"))
    for line in _HEAD_LINE.finditer(plain, end, body_start):
        between = plain[end - 1 : line.start()]
        if "\n\n#" in between or ("\n\n" in between and fences > 1):
            break
        end, fences = line.end(), fences + line[0].startswith("---")
    return end if plain[: first.start()].strip() == "" or _KEY_LINE.search(plain, 0, end) else 0


def _value(key: re.Match[str]) -> Value:
    bare = _VALUE.fullmatch(key[2])
    return Value(bare[1] if bare else key[2].strip().strip("\"'"), key.start())


def _first_table(plain: str, start: int, end: int) -> Iterator[Row]:
    rows = [_row(line) for line in _TABLE_LINE.finditer(plain, start, end)]
    yield from rows[:1]
    for at, (above, row) in enumerate(pairwise(rows), 1):
        opens_another = row.start > above.end and any(r.is_rule for r in rows[at + 1 : at + 2])
        if opens_another:
            return
        yield row


def _row(line: re.Match[str]) -> Row:
    return Row(line.start(), line.end(), tuple(tables.cell_texts(line[0])) or ("",))
