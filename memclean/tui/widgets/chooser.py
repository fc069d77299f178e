"""A list with a cursor, of any length."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from memclean.tui.widgets.drawing import line_of
from memclean.tui.widgets.lines import Pane

T = TypeVar("T")

_MARGIN = 2


class Chooser(Pane, Generic[T]):
    class Moved(Message):
        """The cursor is on another item."""

    @dataclass
    class Clicked(Message):
        """The item under the cursor was clicked."""

        twice: bool

    def __init__(
        self,
        draw: Callable[[T], Text],
        key: Callable[[T], Hashable],
        can_choose: Callable[[T], bool] = lambda item: True,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw, self._key, self._can_choose = draw, key, can_choose
        self.items: Sequence[T] = ()
        self.cursor = 0
        self._top = 0
        self._lines: dict[tuple[int, str, int, bool], Strip] = {}

    @property
    def current(self) -> T | None:
        item = self.items[self.cursor] if self.items else None
        return item if item is not None and self._can_choose(item) else None

    def show(self, items: Sequence[T]) -> None:
        """The cursor stays on its item, or else goes to what took its place."""
        places = {self._key(item): at for at, item in enumerate(items)}
        above = (places.get(self._key(item)) for item in self.items[self.cursor :: -1])
        steps, place = next(((n, at) for n, at in enumerate(above) if at is not None), (0, 0))
        self.items = items
        self._lines.clear()
        self._settle(place + bool(steps), 1)

    def redraw(self) -> None:
        """For when items look different. Otherwise each is drawn only once."""
        self._lines.clear()
        self.refresh()

    def go_to(self, key: Hashable) -> None:
        self._settle(
            next((at for at, i in enumerate(self.items) if self._key(i) == key), self.cursor), 1
        )

    def to_top(self) -> None:
        self._settle(0, 1)

    def centre(self) -> None:
        self._top = self.cursor - (self.size.height or self.screen.size.height // 2) // 2

    def move(self, lines: int) -> None:
        self._moved_to(self.cursor + lines, 1 if lines > 0 else -1)

    def jump(self, share: float) -> None:
        self._moved_to(int(share * len(self.items)), 1)

    def line_at(self, y: int) -> Strip | None:
        height, total = self.size.height, len(self.items)
        self._top = top = self._top_for_cursor()
        if top + y >= total:
            return None
        is_current = top + y == self.cursor and self.current is not None
        fill = ("cursor" if self.has_focus else "cursor.idle") if is_current else ""
        look = (top + y, fill, self.text_width, self.app.current_theme.dark)
        if look not in self._lines:
            text = Text.assemble(("▌" if fill else " ", "info"), self._draw(self.items[top + y]))
            self._lines[look] = line_of(text, self.text_width, self.ink, fill)
        return self.with_scrollbar(
            self._lines[look], y, range(top, min(top + height, total)), total
        )

    async def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.x < self.text_width and self._top + at.y < len(self.items):
            self._moved_to(self._top + at.y, 1)
            self.post_message(self.Clicked(event.chain == 2))

    def _moved_to(self, wanted: int, direction: int) -> None:
        before, self.cursor = self.cursor, self._nearest(wanted, direction)
        if self.cursor == before:
            return
        if self._top_for_cursor() == self._top:
            rows = (before - self._top, self.cursor - self._top)
            self.refresh(*(Region(0, y, self.size.width, 1) for y in rows))
        else:
            self.refresh()
        self.post_message(self.Moved())

    def _top_for_cursor(self) -> int:
        height = self.size.height
        margin = min(_MARGIN, (height - 1) // 2)
        top = min(max(self._top, self.cursor + margin - height + 1), self.cursor - margin)
        return max(0, min(top, len(self.items) - height))

    def _settle(self, wanted: int, direction: int) -> None:
        self.cursor = self._nearest(wanted, direction)
        self.refresh()

    def _nearest(self, wanted: int, direction: int) -> int:
        """The nearest item that can be chosen, looking in this direction first."""
        total = len(self.items)
        wanted = max(0, min(wanted, total - 1))
        ways = [range(wanted, total), range(wanted, -1, -1)][::direction]
        free = (at for way in ways for at in way if at < total and self._can_choose(self.items[at]))
        return next(free, 0)
