"""Text that does not scroll."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip

from memclean.tui.keys import Key
from memclean.tui.views.bars import hints_text
from memclean.tui.views.rows import Rows
from memclean.tui.widgets.drawing import drawn, line_of
from memclean.tui.widgets.lines import Lines


class Bar(Lines):
    """One line, with text at both ends. The left gives way."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._left: Callable[[int], Text] = lambda room: Text()
        self._right = Text()
        self._shown: object = None

    def show(self, left: Text, right: Text | None = None) -> None:
        self._show(left, lambda room: left, right or Text())

    def show_keys(self, keys: Sequence[Key], right: Text | None = None) -> None:
        self._show(keys, lambda room: hints_text(keys, room), right or Text())

    def _show(self, source: Text | Sequence[Key], left: Callable[[int], Text], right: Text) -> None:
        # Two texts are equal whatever their own styles.
        shown = (source, getattr(source, "style", None), right, right.style)
        if shown != self._shown:
            self._left, self._right, self._shown = left, right, shown
            self.refresh()

    def line_at(self, y: int) -> Strip | None:
        right = min(self._right.cell_len, self.size.width * 2 // 3)
        left = max(self.size.width - right - 1, 0)
        ends = (line_of(self._left(left), left, self.ink), line_of(self._right, right, self.ink))
        return Strip.join([ends[0], Strip.blank(1), ends[1]])


class Caption(Lines):
    """A few wrapped rows, as high as they need. Without rows it takes no room."""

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

    def line_at(self, y: int) -> Strip | None:
        lines = self._lines(self.size.width)
        return lines[y] if y < len(lines) else None

    def _lines(self, width: int) -> list[Strip]:
        look = (width, self.app.current_theme.dark)
        if look not in self._drawn:
            rows = (row() if callable(row) else row for row in self._rows)
            self._drawn[look] = [line for row in rows for line in drawn(row, width, self.ink)]
        return self._drawn[look]
