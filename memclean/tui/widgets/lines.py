"""What the list, the pager and the bars share."""

from rich.console import Console
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from memclean.tui.themes import ink

_WHEEL_LINES = 3


class Lines(Widget):
    """Draws its own lines, and runs the action of a `clickable` span."""

    ALLOW_SELECT = False
    _painted_size: Size | None = None

    @property
    def size(self) -> Size:
        return self._painted_size or super().size

    @property
    def ink(self) -> Console:
        return ink(self.app.current_theme.dark)

    def line_at(self, y: int) -> Strip | None:
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works these out anew on each look, which would be several times a line.
        self._base_style, self._painted_size = self.rich_style, super().size
        try:
            return super().render_lines(crop)
        finally:
            self._painted_size = None

    def render_line(self, y: int) -> Strip:
        line = self.line_at(y) or Strip.blank(self.size.width)
        return line.apply_style(self._base_style)

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.stop()
            await self.app.run_action(action)


class Pane(Lines, can_focus=True):
    """Scrolls through any number of rows at the cost of those in view."""

    @property
    def text_width(self) -> int:
        """One column is the scrollbar's."""
        return max(self.size.width - 1, 1)

    def move(self, lines: int) -> None:
        raise NotImplementedError

    def jump(self, share: float) -> None:
        raise NotImplementedError

    def with_scrollbar(self, line: Strip | None, y: int, shown: range, total: int) -> Strip:
        height = self.size.height
        size = max(1, len(shown) * height // max(total, 1))
        start = round(shown.start * (height - size) / max(total - len(shown), 1))
        on_thumb = len(shown) < total and start <= y < start + size
        thumb = Segment("▐" if on_thumb else " ", self.ink.get_style("faint"))
        return Strip.join([line or Strip.blank(self.text_width), Strip([thumb], 1)])

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.move(_WHEEL_LINES)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.move(-_WHEEL_LINES)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        at = event.get_content_offset(self)
        if at and at.x >= self.text_width:
            self.jump(at.y / max(self.size.height - 1, 1))
