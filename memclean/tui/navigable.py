"""The movement keys, for any screen with panes."""

from typing import ClassVar, TypeVar

from textual.binding import BindingType
from textual.screen import Screen

from memclean.tui.keys import KEYS, bindings
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager

T = TypeVar("T")


class Navigable(Screen[T]):
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Everywhere"])

    def action_move(self, lines: int) -> None:
        if isinstance(self.focused, Chooser | Pager):
            self.focused.move(lines)

    def action_jump(self, to_end: bool) -> None:
        if isinstance(self.focused, Chooser | Pager):
            self.focused.jump(to_end)

    def action_turn(self, direction: int) -> None:
        if self.focused:
            self.action_move(direction * max(self.focused.size.height - 1, 1))

    def action_read(self, direction: int) -> None:
        for pager in [self.focused] if isinstance(self.focused, Pager) else self.query(Pager)[:1]:
            pager.move(direction * max(pager.size.height // 2, 1))
