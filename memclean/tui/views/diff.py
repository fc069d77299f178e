"""A group's changes as rows."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from rich.text import Text

from memclean.model.group import Change
from memclean.report.phrases import change_verb
from memclean.text.diff import DiffLine, diff_lines, differing_words
from memclean.tui.views.rows import (
    BLANK,
    LONGEST_ROW,
    Divider,
    Row,
    Rows,
    pieces,
    quoted,
    said,
    words,
)

_MOVED = "="
_FILLS = {"-": "removed", "+": "added", " ": "quiet", _MOVED: ""}
_SIGNS = {"-": (" - ", "critical"), "+": (" + ", "good")}


def change_rows(changes: Iterable[Change]) -> Rows:
    """Edits come first, and a file that only moves is shown once."""
    ordered = sorted(changes, key=lambda change: change.before is None or change.after is None)
    new_homes = {change.after: change.path for change in ordered if change.before is None}
    moves = {
        c.path: new_homes.pop(c.before)
        for c in ordered
        if c.after is None and c.before in new_homes
    }
    arrivals = set(moves.values())
    rows: Rows = []
    for change in ordered:
        if change.path in arrivals:
            continue
        lines = diff_lines(change)
        title = Text.assemble((change_verb(change), "quiet"), " ", words(change.path, "path"))
        if change.path in moves:
            old, new = words(change.path, "path"), words(moves[change.path], "path")
            title = Text.assemble(("moves ", "quiet"), old, (" to ", "quiet"), new)
            lines = [line._replace(sign=_MOVED) for line in lines if line.sign == "-"]
        rows += [*([BLANK] if rows else []), Divider(title), *_line_rows(lines)]
    return rows


def changed_line_rows(change: Change) -> Rows:
    """Only the lines that differ, under the file's name."""
    lines = [line for line in diff_lines(change) if line.sign in _SIGNS]
    return [Divider(words(change.path, "path")), *_line_rows(lines)]


def _line_rows(lines: list[DiffLine]) -> Rows:
    rows: Rows = []
    digits = len(str(max((line.old or line.new or 0 for line in lines), default=0))) + 1
    for line, twin in _with_twins(lines):
        if line.sign == "@":
            rows += [said("⋮".rjust(digits), "faint")] if rows else []
        elif line.sign == "\\":
            rows.append(said(line.text.strip(), "quiet", " " * (digits + 3)))
        elif len(line.text) <= LONGEST_ROW or line.sign == " ":
            rows.append(partial(_row, line, twin[:LONGEST_ROW], digits))
        else:
            rows += (partial(_row, line._replace(text=p), "", digits) for p in pieces(line.text))
    return rows


def _with_twins(lines: list[DiffLine]) -> Iterator[tuple[DiffLine, str]]:
    """Each line, with the text that it replaces or that replaces it."""
    for _, grouped in groupby(lines, lambda line: line.sign in " @"):
        run = list(grouped)
        sides = {sign: [line.text for line in run if line.sign == sign] for sign in "-+"}
        paired = len(sides["-"]) == len(sides["+"])
        twins = {"-": iter(sides["+"]), "+": iter(sides["-"])} if paired else {}
        yield from ((line, next(twins[line.sign]) if line.sign in twins else "") for line in run)


def _row(line: DiffLine, twin: str, digits: int) -> Row:
    fill = _FILLS[line.sign]
    marks = differing_words(line.text, twin, least_shared=0.5)[0] if twin else []
    number = str(line.new or line.old or "").rjust(digits)
    gutter = Text.assemble((number, "quiet"), _SIGNS.get(line.sign, "   "))
    # Context gets one line each, so that it cannot push the change out of sight.
    text = quoted(line.text[:LONGEST_ROW], marks, f"{fill}.word")
    return Row(text, gutter, fill, wraps=line.sign != " ")
