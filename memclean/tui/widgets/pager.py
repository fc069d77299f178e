"""Wrapped, scrolling text of any length."""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from memclean.tui.views.rows import Rows
from memclean.tui.widgets.drawing import RunsClicks, drawn


class _Line(NamedTuple):
    row: int
    strip: Strip | None = None
    """None stands for a whole row that is not wrapped yet."""


class Pager(RunsClicks, ScrollView, can_focus=True, inherit_bindings=False):
    """Wraps a row when it comes into view, and counts it as one line until then."""

    DEFAULT_CLASSES = "pane"
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: Rows = []
        self._lines: list[_Line] = []
        self._look: tuple[int, str] | None = None
        """The width and the theme that the lines were wrapped for."""

    def show(self, rows: Rows, keep_place: bool = False) -> None:
        top = min(self._top_row(), max(len(rows) - 1, 0)) if keep_place else 0
        self._rows = rows
        self._start_at(top)
        self.refresh()

    def move(self, lines: int) -> None:
        self._go(self._above(self.scroll_offset.y, -lines) + max(lines, 0))

    def jump(self, to_end: bool) -> None:
        self._go(self._above(len(self._lines), self.size.height) if to_end else 0)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (look := (self.scrollable_content_region.width, self.app.theme)) != self._look:
            self._look = look
            self._start_at(self._top_row())
        self._wrap_page(self.scroll_offset.y)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        at = self.scroll_offset.y + y
        line = self._lines[at].strip if at < len(self._lines) else None
        return (line or Strip.blank(self.size.width)).apply_style(self.rich_style)

    def _top_row(self) -> int:
        return (
            self._lines[min(self.scroll_offset.y, len(self._lines) - 1)].row if self._lines else 0
        )

    def _start_at(self, row: int) -> None:
        self._lines = [_Line(at) for at in range(len(self._rows))]
        self._go(row)

    def _go(self, top: int) -> None:
        self._wrap_page(top)
        self.scroll_to(y=top, animate=False, force=True)

    def _above(self, at: int, lines: int) -> int:
        """Wrap upwards from a line, and return the place of the one that is so many higher."""
        for _ in range(lines):
            if at:
                at += self._wrap(at - 1) - 1
        return at

    def _wrap_page(self, top: int) -> None:
        for at in range(top, top + self.size.height + 1):
            self._wrap(at)
        self.virtual_size = Size(0, len(self._lines))

    def _wrap(self, at: int) -> int:
        """Replace a row by its lines, and return how many lines that added."""
        if not self._look or at >= len(self._lines) or self._lines[at].strip is not None:
            return 0
        number = self._lines[at].row
        row = self._rows[number]
        strips = drawn(row() if callable(row) else row, self._look[0], self.app.console)
        self._lines[at : at + 1] = [_Line(number, strip) for strip in strips]
        return len(strips) - 1
