"""A group's changes as rows."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby, product

from rich.text import Text

from memclean.model.group import Change
from memclean.report.phrases import change_verb
from memclean.text.diff import DiffLine, Spans, diff_lines, differing_words, unchanged_stretches
from memclean.text.shown import without_echoes
from memclean.text.wording import short_path, word_set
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
_MARGIN = 20
_MOST_PAIRS = 400
_FILLS = {"-": "removed", "+": "added", " ": "quiet", _MOVED: ""}
_SIGNS = {"-": (" - ", "critical"), "+": (" + ", "good")}


def change_rows(changes: Iterable[Change], is_brief: bool = False) -> Rows:
    """Edits come first, and a file that only moves is shown once.

    A brief diff has less context, and leaves out the unchanged stretches of long lines.
    """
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
            home = short_path(moves[change.path]) if is_brief else moves[change.path]
            old, new = words(change.path, "path"), words(home, "path")
            title = Text.assemble(("moves ", "quiet"), old, (" to ", "quiet"), new)
            lines = [line._replace(sign=_MOVED) for line in lines if line.sign == "-"]
        gap = [BLANK] if rows and not is_brief else []
        rows += [*gap, Divider(title), *_line_rows(_near(lines) if is_brief else lines, is_brief)]
    return rows


def changed_line_rows(change: Change) -> Rows:
    """Only the lines that differ, under the file's name."""
    lines = [line for line in diff_lines(change) if line.sign in _SIGNS]
    return [Divider(words(change.path, "path")), *_line_rows(lines)]


def _near(lines: list[DiffLine]) -> list[DiffLine]:
    """Keep one line of context, and only to place an insertion. The numbers show the gaps."""
    kept: list[DiffLine] = []
    above: list[DiffLine] = []
    for line in lines:
        if line.sign == " ":
            above = [line] if line.text.strip() else above
        elif line.sign == "@":
            above = []
        else:
            kept += [*above, line] if line.sign == "+" else [line]
            above = []
    return kept


def _line_rows(lines: list[DiffLine], is_brief: bool = False) -> Rows:
    rows: Rows = []
    digits = len(str(max((line.old or line.new or 0 for line in lines), default=0))) + 1
    for line, twin in _with_twins(lines):
        if line.sign == "@":
            rows += [said("⋮".rjust(digits), "faint")] if rows else []
        elif line.sign == "\\":
            rows.append(said(line.text.strip(), "quiet", " " * (digits + 3)))
        elif len(line.text) <= LONGEST_ROW or line.sign == " ":
            rows.append(partial(_row, line, twin[:LONGEST_ROW], digits, is_brief))
        else:
            rows += (partial(_row, line._replace(text=p), "", digits) for p in pieces(line.text))
    return rows


def _with_twins(lines: list[DiffLine]) -> Iterator[tuple[DiffLine, str]]:
    """Each line, with the text that it replaces or that replaces it."""
    for _, grouped in groupby(lines, lambda line: line.sign in " @"):
        run = list(grouped)
        sides = {sign: [line.text for line in run if line.sign == sign] for sign in "-+"}
        old, new = _twins(sides["-"], sides["+"])
        twins = {"-": iter(old), "+": iter(new)}
        yield from ((line, next(twins[line.sign]) if line.sign in twins else "") for line in run)


def _twins(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    """Lines pair off in order, or, if their numbers differ, where each is the other's likest."""
    if len(old) == len(new):
        return new, old
    of_old, of_new = [""] * len(old), [""] * len(new)
    if len(old) * len(new) <= _MOST_PAIRS:
        left, right = list(map(word_set, old)), list(map(word_set, new))
        pairs = product(range(len(old)), range(len(new)))
        for a, b in sorted(pairs, key=lambda pair: -len(left[pair[0]] & right[pair[1]])):
            if old[a] and new[b] and not (of_old[a] or of_new[b]):
                of_old[a], of_new[b] = new[b], old[a]
    return of_old, of_new


def _row(line: DiffLine, twin: str, digits: int, is_brief: bool = False) -> Row:
    fill = _FILLS[line.sign]
    marks, others = differing_words(line.text, twin, least_shared=0.5) if twin else ([], [])
    number = str(line.new or line.old or "").rjust(digits)
    gutter = Text.assemble((number, "quiet"), _SIGNS.get(line.sign, "   "))
    # Context gets one line each, so that it cannot push the change out of sight.
    text = quoted(line.text[:LONGEST_ROW], marks, f"{fill}.word")
    short = _elided(line.text, twin, marks, fill) if is_brief and (marks or others) else None
    return Row(text, gutter, fill, wraps=line.sign != " ", short=short)


def _elided(line: str, twin: str, marks: Spans, fill: str) -> Text | None:
    # An echo of a secret is recognised only whole, so its line is not cut.
    if without_echoes(line) != line:
        return None
    edges = [0, *chain.from_iterable(unchanged_stretches(line, twin, _MARGIN)), len(line)]
    parts = (
        quoted(line[a:b], [(s - a, e - a) for s, e in marks if a <= s < b], f"{fill}.word")
        for a, b in zip(edges[::2], edges[1::2], strict=True)
    )
    return Text.assemble((" ⋯", "quiet")).join(parts)
