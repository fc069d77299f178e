"""Turn rows into terminal lines of a given width."""

from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from memclean.text.lazy_regex import lazy_regex
from memclean.tui.views.rows import Divider, Drawn, Row, Split

_TAB = 4
_PLACE = lazy_regex(r"(?<!\S)\S+(\.\w+:\d+[:,.)]?)(?!\S)")


class RunsClicks(Widget):
    """Runs the action of a `clickable` span."""

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.stop()
            await self.app.run_action(action)


def drawn(row: Drawn, width: int, console: Console) -> list[Strip]:
    if isinstance(row, Split):
        left, right = (width - 3) // 2, (width - 2) // 2
        halves = (_wrapped(row.left, left, console), _wrapped(row.right, right, console))
        between = line_of(Text(" │ ", "faint"), 3, console)
        return [
            Strip.join([a or Strip.blank(left), between, b or Strip.blank(right)])
            for a, b in zip_longest(*halves)
        ]
    if isinstance(row, Divider):
        if row.title.cell_len >= width:
            return _wrapped(Row(row.title), width, console)
        rule = Text(" " + "─" * (width - row.title.cell_len - 1), "faint")
        return [line_of(Text.assemble(row.title, rule), width, console)]
    return _wrapped(row, width, console)


def line_of(text: Text, width: int, console: Console, fill: str = "") -> Strip:
    """One line, cut or padded to the width."""
    line = Text.assemble(text, style=fill, end="")
    line.expand_tabs(_TAB)
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    base = console.get_style(fill or "none")
    return Strip(Segment.apply_style(line.render(console), base)).adjust_cell_length(width)


def _with_whole_numbers(text: Text, room: int) -> Text:
    """Break a place such as `file.md:19` before its ending, if it would fold inside that."""
    breaks = [
        place.start(1)
        for place in _PLACE.finditer(text.plain)
        if cell_len(place[0]) > room and 0 < cell_len(place[0]) % room < len(place[1])
    ]
    return Text("\n", text.style).join(text.divide(breaks)) if breaks else text


def _wrapped(row: Row | None, width: int, console: Console) -> list[Strip]:
    if row is None:
        return []
    gutter = row.gutter or Text()
    if not row.wraps:
        return [line_of(Text.assemble(gutter, row.text), width, console, row.fill)]
    indent = Text(
        gutter.plain if gutter.plain[:1] in ("▎", "│") else " " * gutter.cell_len, gutter.style
    )
    room = max(width - gutter.cell_len, 2)
    text = row.short if row.short and row.text.cell_len > room else row.text
    lines = _with_whole_numbers(text, room).wrap(console, room, overflow="fold", tab_size=_TAB)
    for line in lines:
        line.rstrip()
    return [
        line_of(Text.assemble(indent if at else gutter, line), width, console, row.fill)
        for at, line in enumerate(lines)
    ]
