"""A list of items with a cursor."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from rich.text import Text
from textual import events
from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from memclean.tui.views.rows import Ends
from memclean.tui.widgets.drawing import line_of

T = TypeVar("T")

_MARGIN = 2
"""Lines that stay in view above and below the cursor."""


class _Line(Visual):
    """One line of the list, drawn when it comes into view."""

    def __init__(self, draw: Callable[[int], Strip]) -> None:
        self._draw = draw

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [self._draw(width).apply_style(style.rich_style)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class Chooser(OptionList, Generic[T], inherit_bindings=False):
    """An option list of typed items. The key table moves its cursor."""

    DEFAULT_CLASSES = "pane"

    class Moved(Message):
        """The person put the cursor on another item."""

    @dataclass
    class Clicked(Message):
        """The item under the cursor was clicked."""

        twice: bool

    def __init__(
        self,
        draw: Callable[[T], Text | Ends],
        key: Callable[[T], Hashable],
        can_choose: Callable[[T], bool] = lambda item: True,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw, self._key, self._can_choose = draw, key, can_choose
        self.items: Sequence[T] = ()
        self._clicks = 1

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    @property
    def current(self) -> T | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[T]) -> None:
        """Replace the items. The cursor stays on its item, or goes to what took its place."""
        places = {self._key(item): at for at, item in enumerate(items)}
        above = (places.get(self._key(item)) for item in self.items[self.cursor :: -1])
        steps, place = next(((n, at) for n, at in enumerate(above) if at is not None), (0, 0))
        top, self.items = self.scroll_y, items
        self.set_options(
            Option(self.visual(at), disabled=not self._can_choose(item))
            for at, item in enumerate(items)
        )
        self.scroll_to(y=top, animate=False)
        self._put_cursor(place + bool(steps))
        self.refresh()

    def visual(self, at: int) -> Visual:
        """Make what draws one item."""
        return _Line(partial(self._line, at))

    def redraw(self) -> None:
        """Draw the items again, for when they look different."""
        self.show(self.items)

    def go_to(self, key: Hashable) -> None:
        places = (at for at, item in enumerate(self.items) if self._key(item) == key)
        self._put_cursor(next(places, self.cursor))

    def to_top(self) -> None:
        self._put_cursor(0)

    def centre(self) -> None:
        self.scroll_to(y=self.cursor - self.size.height // 2, animate=False)

    def move(self, lines: int) -> None:
        self.highlighted = self._nearest(self.cursor + lines, 1 if lines > 0 else -1)

    def jump(self, to_end: bool) -> None:
        self.highlighted = self._nearest(len(self.items) if to_end else 0, 1)

    def scroll_to_highlight(self, top: bool = False) -> None:
        if self.size.height:
            margin = min(_MARGIN, (self.size.height - 1) // 2)
            around = Region(0, self.cursor - margin, 1, 2 * margin + 1)
            self.scroll_to_region(around, animate=False, force=True, immediate=True)

    def on_click(self, event: events.Click) -> None:
        self._clicks = event.chain

    def on_option_list_option_highlighted(self) -> None:
        self.post_message(self.Moved())

    def on_option_list_option_selected(self) -> None:
        self.post_message(self.Clicked(self._clicks == 2))

    def _line(self, at: int, width: int) -> Strip:
        # The bar shows the cursor where there is no colour.
        bar = "▌" if at == self.highlighted else " "
        drawn = self._draw(self.items[at])
        left, right = (drawn, Text()) if isinstance(drawn, Text) else drawn
        left, console = Text.assemble((bar, "info"), left), self.app.console
        room = min(right.cell_len, max(width - left.cell_len - 2, width // 3))
        if not room:
            return line_of(left, width, console)
        ends = line_of(left, width - room - 2, console), line_of(right, room, console)
        return Strip.join([ends[0], Strip.blank(2), ends[1]])

    def _put_cursor(self, wanted: int) -> None:
        with self.prevent(OptionList.OptionHighlighted):
            self.highlighted = self._nearest(wanted, 1)

    def _nearest(self, wanted: int, direction: int) -> int | None:
        """Find the nearest item that can be chosen, looking in this direction first."""
        total = len(self.items)
        wanted = max(0, min(wanted, total - 1))
        ways = [range(wanted, total), range(wanted, -1, -1)][::direction]
        free = (at for way in ways for at in way if at < total and self._can_choose(self.items[at]))
        return next(free, None)
