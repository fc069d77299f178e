"""Ask which of the sentences of a conflict holds."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from memclean.model.finding import Clue
from memclean.store.store import Store
from memclean.tui.dialogs.dialog import CANCEL, Dialog
from memclean.tui.keys import Key
from memclean.tui.views.rows import Row, words
from memclean.tui.views.topic import day_of
from memclean.tui.widgets.wrapped_chooser import WrappedChooser

_MOST = 9


class WhichHolds(Dialog[int]):
    """Gives the position of the chosen sentence. None is preselected."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(at + 1), f"pick({at})") for at in range(_MOST)
    ]

    def __init__(self, store: Store, sides: Sequence[Clue]) -> None:
        pick = Key(f"1-{len(sides)}", "pick(9)", "", "this one holds")
        super().__init__("Which sentence holds?", [pick, CANCEL])
        self._store, self._sides = store, sides[:_MOST]
        self._list = WrappedChooser(self._row, range(len(self._sides)))

    def content(self) -> Iterable[Widget]:
        yield self._list

    def action_pick(self, at: int) -> None:
        if at < len(self._sides):
            self.answer(at)

    def on_chooser_clicked(self) -> None:
        self.action_pick(self._list.cursor)

    def _row(self, at: int) -> Row:
        side = self._sides[at]
        place = f"{side.path}:{side.line}" if side.path else side.source
        origin = words(f"{place}  {day_of(self._store, side.path or '')}", "quiet")
        return Row(Text.assemble(words(side.text), "\n", origin), Text(f"{at + 1} ", "key"))
