"""A box over the current tab."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget

from memclean.tui.keys import Key
from memclean.tui.navigable import Navigable
from memclean.tui.views.rows import words
from memclean.tui.widgets.bars import Bar

T = TypeVar("T")

CANCEL = Key("escape", "leave", "", "cancel")


class Dialog(Navigable[T | None], ModalScreen[T | None]):
    """Leaving it gives None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,ctrl+c", "leave", id="leave")]
    AUTO_FOCUS = "Input, SourceArea, .pane"

    def __init__(self, title: str, hints: Sequence[Key] = (CANCEL,), classes: str = "") -> None:
        super().__init__(classes=classes)
        self.box = Vertical(id="box")
        self.box.border_title = words(title)
        self.footer = Bar()
        self.footer.show_keys(hints, Text())

    def content(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.content()
            yield self.footer

    def answer(self, value: T | None) -> None:
        # Keys that were typed ahead still arrive after the first one has closed the dialog.
        if self.is_active:
            self.dismiss(value)

    def action_leave(self) -> None:
        self.answer(None)
