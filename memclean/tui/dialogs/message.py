"""Something to read."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.keys import Key
from memclean.tui.views.rows import Rows, said
from memclean.tui.widgets.pager import Pager


class Message(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,question_mark", "leave")]

    def __init__(self, title: str, rows: Rows, classes: str = "tall") -> None:
        hints = [Key("escape", "leave", "", "close"), Key("j/k", "move(3)", "", "scroll")]
        super().__init__(title, hints, classes)
        self._pager = Pager()
        self._pager.show(rows)

    @classmethod
    def about(cls, title: str, problem: str) -> "Message":
        return cls(title, [said(problem)], "problem")

    def content(self) -> Iterable[Widget]:
        yield self._pager
