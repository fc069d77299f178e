"""Turn rows into terminal lines of a given width."""

from itertools import zip_longest

from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.strip import Strip

from memclean.tui.views.rows import Divider, Drawn, Row, Split

_TAB = 4


def drawn(row: Drawn, width: int, ink: Console) -> list[Strip]:
    if isinstance(row, Split):
        left, right = (width - 3) // 2, (width - 2) // 2
        halves = (_wrapped(row.left, left, ink), _wrapped(row.right, right, ink))
        between = line_of(Text(" │ ", "faint"), 3, ink)
        return [
            Strip.join([a or Strip.blank(left), between, b or Strip.blank(right)])
            for a, b in zip_longest(*halves)
        ]
    if isinstance(row, Divider):
        if row.title.cell_len >= width:
            return _wrapped(Row(row.title), width, ink)
        rule = Text(" " + "─" * (width - row.title.cell_len - 1), "faint")
        return [line_of(Text.assemble(row.title, rule), width, ink)]
    return _wrapped(row, width, ink)


def line_of(text: Text, width: int, ink: Console, fill: str = "") -> Strip:
    """One line, cut or padded to the width."""
    line = Text.assemble(text, style=fill, end="")
    line.expand_tabs(_TAB)
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    base = ink.get_style(fill or "none")
    return Strip(Segment.apply_style(line.render(ink), base)).adjust_cell_length(width)


def _wrapped(row: Row | None, width: int, ink: Console) -> list[Strip]:
    if row is None:
        return []
    gutter = row.gutter or Text()
    if not row.wraps:
        return [line_of(Text.assemble(gutter, row.text), width, ink, row.fill)]
    indent = Text(
        gutter.plain if gutter.plain[:1] in ("▎", "│") else " " * gutter.cell_len, gutter.style
    )
    lines = row.text.wrap(ink, max(width - gutter.cell_len, 2), overflow="fold", tab_size=_TAB)
    for line in lines:
        line.rstrip()
    return [
        line_of(Text.assemble(indent if at else gutter, line), width, ink, row.fill)
        for at, line in enumerate(lines)
    ]
