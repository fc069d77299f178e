"""Wrapped, scrolling text of any length."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from textual.strip import Strip

from memclean.tui.views.rows import Rows
from memclean.tui.widgets.drawing import drawn
from memclean.tui.widgets.lines import Pane

Place = tuple[int, int]
"""A row, and one of the lines that it wraps into."""


class Pager(Pane):
    """Its position is a row and not a line, so no row is wrapped before it comes into view."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: Rows = []
        self._top: Place = (0, 0)
        self._look: tuple[int, int, bool] | None = None
        self._wrapped: dict[int, list[Strip]] = {}
        self._view: list[Place] | None = None

    def show(self, rows: Rows, keep_place: bool = False) -> None:
        self._rows, self._wrapped = rows, {}
        self._go((min(self._top[0], max(len(rows) - 1, 0)), 0) if keep_place else (0, 0))

    def move(self, lines: int) -> None:
        if self._rows and self.size.height:
            self._notice_look()
            places = self._from(self._top) if lines > 0 else self._back_from(self._top)
            *_, target = islice(places, abs(lines) + 1)
            self._go(min(target, self._last_top()))
            self.call_after_refresh(self._wrap_ahead)

    def jump(self, share: float) -> None:
        if self._rows and self.size.height:
            self._notice_look()
            self._go(min((int(share * len(self._rows)), 0), self._last_top()))

    def line_at(self, y: int) -> Strip | None:
        self._notice_look()
        if self._view is None:
            self._view = list(islice(self._from(self._top), self.size.height + 1))
        view = self._view[: self.size.height]
        if not view:
            return None
        line = self._lines(view[y][0])[view[y][1]] if y < len(view) else None
        # A row that is only partly in view does not count as shown.
        end = self._view[-1][0] if len(view) < len(self._view) else len(self._rows)
        start = min(view[0][0] + bool(view[0][1]), end)
        return self.with_scrollbar(line, y, range(start, end), len(self._rows))

    def _wrap_ahead(self) -> None:
        """The next page is wrapped between two keys, and not while one waits for its paint."""
        deque(islice(self._from(self._top), 2 * self.size.height + 1), 0)

    def _go(self, top: Place) -> None:
        self._top, self._view = top, None
        self.refresh()

    def _notice_look(self) -> None:
        look = (self.text_width, self.size.height, self.app.current_theme.dark)
        if look != self._look:
            self._look, self._wrapped, self._view, self._top = look, {}, None, (self._top[0], 0)

    def _lines(self, at: int) -> list[Strip]:
        if at not in self._wrapped:
            row = self._rows[at]
            self._wrapped[at] = drawn(row() if callable(row) else row, self.text_width, self.ink)
        return self._wrapped[at]

    def _from(self, start: Place) -> Iterator[Place]:
        for at in range(start[0], len(self._rows)):
            first = start[1] if at == start[0] else 0
            yield from ((at, line) for line in range(first, len(self._lines(at))))

    def _back_from(self, start: Place) -> Iterator[Place]:
        for at in range(start[0], -1, -1):
            last = start[1] if at == start[0] else len(self._lines(at)) - 1
            yield from ((at, line) for line in range(last, -1, -1))

    def _last_top(self) -> Place:
        last = len(self._rows) - 1
        *_, top = islice(self._back_from((last, len(self._lines(last)) - 1)), self.size.height)
        return top
