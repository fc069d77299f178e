"""Text that does not scroll."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from memclean.tui.keys import Key
from memclean.tui.views.bars import hints_text
from memclean.tui.views.rows import Rows
from memclean.tui.widgets.drawing import RunsClicks, drawn, line_of


class Bar(RunsClicks):
    """One line, with text at both ends. The left is cut to fit."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._left: Callable[[int], Text] = lambda room: Text()
        self._right = Text()

    def show(self, left: Text, right: Text | None = None) -> None:
        self._show(lambda room: left, right or Text())

    def show_keys(self, keys: Sequence[Key], right: Text | None = None) -> None:
        self._show(lambda room: hints_text(keys, room), right or Text())

    def _show(self, left: Callable[[int], Text], right: Text) -> None:
        self._left, self._right = left, right
        self.refresh()

    def render_line(self, y: int) -> Strip:
        right = min(self._right.cell_len, self.size.width * 2 // 3)
        left = max(self.size.width - right - 1, 0)
        ends = (
            line_of(self._left(left), left, self.app.console),
            line_of(self._right, right, self.app.console),
        )
        return Strip.join([ends[0], Strip.blank(1), ends[1]]).apply_style(self.rich_style)


class Caption(RunsClicks):
    """A few wrapped rows, as high as they need. Without rows it takes no room."""

    ALLOW_SELECT = False

    def __init__(self, rows: Rows | None = None, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows = rows or []
        self._drawn: dict[tuple[int, bool], list[Strip]] = {}
        self.display = bool(rows)

    def show(self, rows: Rows) -> None:
        if rows != self._rows:
            self._rows, self._drawn, self.display = rows, {}, bool(rows)
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_line(self, y: int) -> Strip:
        lines = self._lines(self.size.width)
        line = lines[y] if y < len(lines) else Strip.blank(self.size.width)
        return line.apply_style(self.rich_style)

    def _lines(self, width: int) -> list[Strip]:
        look = (width, self.app.current_theme.dark)
        if look not in self._drawn:
            rows = (row() if callable(row) else row for row in self._rows)
            self._drawn[look] = [
                line for row in rows for line in drawn(row, width, self.app.console)
            ]
        return self._drawn[look]
