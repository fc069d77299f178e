"""A list whose items can be ticked and unticked."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.text import Text

from memclean.tui.widgets.chooser import Chooser


class Tick(NamedTuple):
    id: str
    label: Text


class TickList(Chooser[Tick]):
    def __init__(self, items: Sequence[Tick], unticked: Collection[str] = ()) -> None:
        super().__init__(self._item_text, lambda item: item.id, id="items")
        self.unticked = set(unticked)
        self.show(items)
        self.styles.height = len(items) + 1

    def tick(self) -> None:
        """Tick or untick the item under the cursor."""
        self.unticked ^= {self.current.id} if self.current else set()
        self.redraw()

    def invert(self) -> None:
        self.unticked ^= {item.id for item in self.items}
        self.redraw()

    def _item_text(self, item: Tick) -> Text:
        box = ("[ ] ", "quiet") if item.id in self.unticked else ("[x] ", "good")
        return Text.assemble(box, item.label)
