"""A list with a cursor whose items wrap over several lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Generic, TypeVar

from rich.text import Text
from textual.strip import Strip
from textual.visual import Visual
from textual.widgets import OptionList

from memclean.tui.views.rows import Row
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.drawing import drawn, line_of
from memclean.tui.widgets.wrapped_item import WrappedItem

T = TypeVar("T")


class WrappedChooser(Chooser[T], Generic[T]):
    """Its items are their own keys."""

    def __init__(self, draw: Callable[[T], Row], items: Sequence[T]) -> None:
        super().__init__(lambda item: Text(), lambda item: item)
        self._row = draw
        self.show(items)

    def scroll_to_highlight(self, top: bool = False) -> None:
        OptionList.scroll_to_highlight(self, top)

    def reveal(self, item: T) -> None:
        """Start at this item, unless all of it is in view from the top."""
        width = self.scrollable_content_region.width
        heights = (len(self._wrapped(at, width)) for at in range(self.items.index(item) + 1))
        if any(height > self.size.height for height in accumulate(heights)):
            self.go_to(item)
            self.scroll_to_highlight(top=True)

    def scroll_lines(self, lines: int) -> None:
        """Scroll, and take the cursor along if its item leaves the view."""
        top = max(0, min(round(self.scroll_y) + lines, self.max_scroll_y))
        width, bottom = self.scrollable_content_region.width, top + self.size.height
        ends = list(accumulate(len(self._wrapped(at, width)) for at in range(len(self.items))))
        first, last = bisect_right(ends, top), bisect_left(ends, bottom)
        self._put_cursor(max(first, min(self.cursor, last)))
        self.redraw()
        self.scroll_to(y=top, animate=False)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def visual(self, at: int) -> Visual:
        return WrappedItem(lambda width: self._wrapped(at, width))

    def _wrapped(self, at: int, width: int) -> list[Strip]:
        console = self.app.console
        bar = line_of(
            Text("▌" if at == self.highlighted and self.has_focus else " ", "info"), 1, console
        )
        lines = drawn(self._row(self.items[at]), max(width - 1, 8), console)
        return [Strip.join([bar, line]) for line in lines]
