"""What a table is: rows of cells between bars, with a rule of dashes under the first."""

import re
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex

ROW = lazy_regex(r"^[ \t]*+\|.*+", re.MULTILINE)
_RULE = lazy_regex(r"[ \t|:]*+-[ \t|:-]*+")
_CELL = lazy_regex(r"(?:[^|\\\n]|\\.?)*+")


def is_rule(line: str) -> bool:
    """Whether this is the line of dashes under a table's head."""
    return "|" in line and bool(_RULE.fullmatch(line))


def cells(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The span of each cell of the row `text[start:end]`. The outer bars may be left out."""
    if ROW.match(text, start, end):
        start = text.index("|", start) + 1
    while start < end and (cell := _CELL.match(text, start, end)):
        yield cell.span()
        start = cell.end() + 1


def cell_texts(row: str) -> list[str]:
    """The text of each cell of a row, without the white space around it."""
    return [row[start:end].strip() for start, end in cells(row, 0, len(row.rstrip()))]
