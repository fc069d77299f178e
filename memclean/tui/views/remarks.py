"""A group's remarks: in full, or in brief with the quotes that its diff repeats only counted."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from memclean.model.group import Fate, Quoting, Remark, RepairGroup
from memclean.text.wording import counted, short_path
from memclean.tui.views.rows import Row, Rows, said

_COUNTS = {
    Fate.LOST: ("loses all or part of", "sentence"),
    Fate.REWORDED: ("rewords", "sentence"),
    Fate.UNSOURCED: ("has unsourced words in", "sentence"),
    Fate.DROPPED: ("drops", "line"),
}


def remark_rows(remarks: Sequence[Remark]) -> Rows:
    return [partial(_remark_row, str(remark)) for remark in remarks]


def brief_remarks(group: RepairGroup) -> tuple[list[str], list[str]]:
    """The remarks to read before the edits, and the quotes from files that leave, for after."""
    edited = {c.path for c in group.changes if None not in (c.before, c.after)}
    counts: dict[str, Counter[Fate]] = {}
    plain, quotes = [], []
    for remark in group.remarks:
        if not isinstance(remark, Quoting):
            plain.append(remark)
            continue
        if not remark.is_heading:
            counts.setdefault(remark.path, Counter())[remark.fate] += 1
        if remark.path not in edited:
            quotes.append(remark.text)
    return [*plain, *(_count_line(path, some) for path, some in counts.items())], quotes


def _count_line(path: str, counts: Counter[Fate]) -> str:
    parts = (f"{_COUNTS[fate][0]} {counted(n, _COUNTS[fate][1])}" for fate, n in counts.items())
    return f"{short_path(path)} {', '.join(parts)}."


def _remark_row(remark: str) -> Row:
    """An indented remark belongs to the one above it."""
    return said(remark.lstrip(), "", "    " if remark.startswith(" ") else "· ")
