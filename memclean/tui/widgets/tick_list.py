"""A list whose items can be ticked and unticked."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.strip import Strip
from textual.visual import Visual
from textual.widgets import OptionList

from memclean.tui.views.rows import Row
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.drawing import drawn
from memclean.tui.widgets.wrapped_item import WrappedItem


class Tick(NamedTuple):
    id: str
    label: Text
    wraps: bool = False
    """Whether the label is shown whole, on as many lines as it needs."""


class TickList(Chooser[Tick]):
    def __init__(self, items: Sequence[Tick], unticked: Collection[str] = ()) -> None:
        super().__init__(self._item_text, lambda item: item.id, id="items")
        self.unticked = set(unticked)
        self._wraps = any(item.wraps for item in items)
        self.show(items)
        self.styles.height = "auto" if self._wraps else len(items) + 1

    def visual(self, at: int) -> Visual:
        return (
            WrappedItem(partial(self._wrapped_item, at))
            if self.items[at].wraps
            else super().visual(at)
        )

    def scroll_to_highlight(self, top: bool = False) -> None:
        # A chooser counts one line for each item.
        (OptionList if self._wraps else Chooser).scroll_to_highlight(self, top)

    def tick(self) -> None:
        """Tick or untick the item under the cursor."""
        self.unticked ^= {self.current.id} if self.current else set()
        self.redraw()

    def invert(self) -> None:
        self.unticked ^= {item.id for item in self.items}
        self.redraw()

    def _box(self, item: Tick) -> tuple[str, str]:
        return ("[ ] ", "quiet") if item.id in self.unticked else ("[x] ", "good")

    def _item_text(self, item: Tick) -> Text:
        return Text.assemble(self._box(item), item.label)

    def _wrapped_item(self, at: int, width: int) -> list[Strip]:
        item, bar = self.items[at], "▌" if at == self.highlighted else " "
        gutter = Text.assemble((bar, "info"), self._box(item))
        return drawn(Row(item.label, gutter), width, self.app.console)
