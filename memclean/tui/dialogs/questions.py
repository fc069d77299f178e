"""Small questions: yes or no, one of several, a line of text."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from memclean.tui.dialogs.dialog import CANCEL, Dialog
from memclean.tui.keys import KEYS, NO, TICKS, YES, Key, bindings
from memclean.tui.views.rows import said, words
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.tick_list import Tick, TickList

T = TypeVar("T")

ACCEPT = Key("enter", "accept", "", "accept", name="answer")


class YesOrNo(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = bindings([YES, NO])

    def __init__(self, title: str, question: str) -> None:
        super().__init__(title, [NO._replace(hint="no (default)"), YES._replace(hint="yes")])
        self._question = question

    def content(self) -> Iterable[Widget]:
        yield Caption([said(self._question)])

    def action_confirm(self) -> None:
        self.answer(True)

    def action_decline(self) -> None:
        self.answer(False)


class OneOf(Dialog[int]):
    """Gives the position of the chosen label."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept")]

    def __init__(self, title: str, labels: Sequence[str]) -> None:
        super().__init__(title, [ACCEPT, CANCEL])
        self._chooser = Chooser[str](words, str)
        self._chooser.styles.height = min(len(labels), 12)
        self._chooser.show(labels)

    def content(self) -> Iterable[Widget]:
        yield self._chooser

    def action_accept(self) -> None:
        self.answer(self._chooser.cursor)

    def on_chooser_clicked(self) -> None:
        self.action_accept()


class SomeOf(Dialog[list[str]]):
    """Gives the ids of the ticked items."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Preview"])

    def __init__(self, title: str, remark: str, items: Sequence[Tick], verb: str) -> None:
        super().__init__(title, [*TICKS, NO, YES._replace(hint=verb)], "tall wide")
        self._remark, self._items = remark, TickList(items)
        self._items.styles.height = "1fr"

    def content(self) -> Iterable[Widget]:
        yield from (Caption([said(self._remark, "quiet")]), self._items)

    def action_tick(self) -> None:
        self._items.tick()

    def action_invert(self) -> None:
        self._items.invert()

    def on_chooser_clicked(self) -> None:
        self._items.tick()

    def action_confirm(self) -> None:
        self.answer([item.id for item in self._items.items if item.id not in self._items.unticked])

    def action_decline(self) -> None:
        self.answer(None)


class Prompt(Dialog[T], Generic[T]):
    """Stays open for as long as `parse` raises a ValueError, and shows why."""

    def __init__(
        self, title: str, question: str, parse: Callable[[str], T], value: str = ""
    ) -> None:
        super().__init__(title, [ACCEPT, CANCEL])
        self._question, self._parse = question, parse
        self._input = Input(value, compact=True)
        self._problem = Caption()

    def content(self) -> Iterable[Widget]:
        yield from (Caption([said(self._question)]), self._input, self._problem)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        try:
            self.answer(self._parse(self._input.value.strip()))
        except ValueError as error:
            self._problem.show([said(str(error), "critical")])
