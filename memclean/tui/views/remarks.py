"""A group's remarks: in full, or in brief with the quotes that its diff repeats only counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from memclean.model.group import RepairGroup
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import counted, short_path
from memclean.tui.views.rows import Row, Rows, said

_HEADING = lazy_regex(r"(Loses|Rewords|Adds) (?:from|words that no source has to) (.+):")
_DROPPED = lazy_regex(r"Dropped (.+?):\d+: ")
_COUNTS = {
    "Loses": "loses all or part of {}",
    "Rewords": "rewords {}",
    "Adds": "has unsourced words in {}",
    "Dropped": "drops {}",
}


def remark_rows(remarks: Sequence[str]) -> Rows:
    return [partial(_remark_row, remark) for remark in remarks]


def brief_remarks(group: RepairGroup) -> tuple[list[str], list[str]]:
    """The remarks to read before the edits, and the quotes from files that leave, for after."""
    edited = {c.path for c in group.changes if None not in (c.before, c.after)}
    counts: dict[str, Counter[str]] = {}
    plain, quotes = [], []
    for remark, verb, path in _with_subjects(group.remarks):
        if not path:
            plain.append(remark)
            continue
        if not _HEADING.fullmatch(remark):
            counts.setdefault(path, Counter())[verb] += 1
        if path not in edited:
            quotes.append(remark)
    return [*plain, *(_count_line(path, some) for path, some in counts.items())], quotes


def _with_subjects(remarks: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each remark with, if it quotes a file or heads such quotes, its verb and that file."""
    verb = path = ""
    for remark in remarks:
        if heading := _HEADING.fullmatch(remark):
            verb, path = heading.groups()
        elif dropped := _DROPPED.match(remark):
            verb, path = "Dropped", dropped[1]
        elif not remark.startswith(" "):
            verb = path = ""
        yield remark, verb, path


def _count_line(path: str, counts: Counter[str]) -> str:
    parts = (
        _COUNTS[verb].format(counted(number, "line" if verb == "Dropped" else "sentence"))
        for verb, number in counts.items()
    )
    return f"{short_path(path)} {', '.join(parts)}."


def _remark_row(remark: str) -> Row:
    """An indented remark belongs to the one above it."""
    return said(remark.lstrip(), "", "    " if remark.startswith(" ") else "· ")
