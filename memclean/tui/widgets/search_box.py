"""A line to type a filter in. It shows only while it has text or the focus."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from memclean.tui.keys import key_for


class SearchBox(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,down", "settle")]

    def __init__(self, placeholder: str, results: Widget) -> None:
        super().__init__(placeholder=placeholder, compact=True, select_on_focus=False)
        self._results = results
        self.display = False

    @property
    def note(self) -> str:
        """For the title of the list."""
        return f" · {key_for('go_back')} shows all" if self.value else ""

    def open(self) -> None:
        self.display = True
        # At once: `focus` waits a turn, in which typed letters would act as commands.
        self.screen.set_focus(self)

    def close(self) -> None:
        self.value = ""
        self.action_settle()

    def action_settle(self) -> None:
        self.screen.set_focus(self._results)
        self.display = bool(self.value)
