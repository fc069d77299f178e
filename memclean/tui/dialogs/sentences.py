"""Ask which of the sentences of a conflict holds, and which go, or which to edit."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from memclean.model.finding import Clue
from memclean.rules.duplicates.fixes.choose_sentence import other_side, sure_losers
from memclean.store.store import Store
from memclean.tui.dialogs.dialog import CANCEL, Dialog
from memclean.tui.dialogs.questions import ACCEPT
from memclean.tui.keys import TICKS, Key, bindings
from memclean.tui.views.rows import BLANK, Row, said, words
from memclean.tui.views.topic import day_of_quote
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.wrapped_chooser import WrappedChooser

_NUMBERED = 9
_PREVIEW = Key("enter", "preview_choice", "", "preview")


class Choice(NamedTuple):
    holds: Clue
    losers: list[Clue]


class WhichHolds(Dialog[Choice]):
    """Nothing is preselected. If they are not of just two sides, it also asks which go."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(at + 1), f"pick({at})") for at in range(_NUMBERED)),
        *bindings([*TICKS, _PREVIEW]),
    ]

    def __init__(self, store: Store, sides: Sequence[Clue]) -> None:
        self._pick = Key(f"1-{min(len(sides), _NUMBERED)}", "pick(-1)", "", "this one holds")
        super().__init__("Which sentence holds?", [self._pick, CANCEL])
        self._store, self._sides = store, sides
        self._holds: int | None = None
        self._goes: set[int] = set()
        self._list = WrappedChooser(self._row, range(len(sides)))

    def content(self) -> Iterable[Widget]:
        yield self._list

    def action_pick(self, at: int) -> None:
        if not 0 <= at < len(self._sides) or at == self._holds:
            return
        if self._holds is not None:
            self._goes ^= {at}
        elif losers := other_side(self._store, self._sides, self._sides[at]):
            self.answer(Choice(self._sides[at], sure_losers(losers, self._sides[at])))
        else:
            self._holds = at
            self.box.border_title = words("Which of the others go?")
            keys = [self._pick._replace(hint="goes/stays"), TICKS[1], _PREVIEW, CANCEL]
            self.footer.show_keys(keys, Text())
        self._list.go_to(at)
        self._list.redraw()

    def action_tick(self) -> None:
        self.action_pick(self._list.cursor)

    def action_invert(self) -> None:
        if self._holds is not None:
            self._goes ^= set(range(len(self._sides))) - {self._holds}
            self._list.redraw()

    def action_preview_choice(self) -> None:
        if self._holds is not None and self._goes:
            losers = [self._sides[at] for at in sorted(self._goes)]
            self.answer(Choice(self._sides[self._holds], losers))
        elif self._holds is not None:
            self.box.border_title = words("Which of the others go? Press the number of each.")

    def on_chooser_clicked(self) -> None:
        self.action_tick()

    def _row(self, at: int) -> Row:
        lead = Text.assemble((f"{at + 1} " if at < _NUMBERED else "  ", "key"))
        if at == self._holds:
            lead.append("holds ", "good")
        elif self._holds is not None:
            lead.append(*(("goes  ", "critical") if at in self._goes else ("stays ", "quiet")))
        return Row(_side_text(self._store, self._sides[at]), lead)


class WhichToEdit(Dialog[Clue]):
    """Says what the conflict is, and covers the list, which moves on after the first edit."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept")]

    def __init__(self, title: str, why: str, store: Store, sides: Sequence[Clue]) -> None:
        super().__init__(title, [ACCEPT._replace(hint="edit"), CANCEL], "tall wide")
        self._why, self._sides = why, sides
        self._list = WrappedChooser(lambda at: Row(_side_text(store, sides[at])), range(len(sides)))

    def content(self) -> Iterable[Widget]:
        yield from (Caption([said(self._why), BLANK]), self._list)

    def action_accept(self) -> None:
        self.answer(self._sides[self._list.cursor])

    def on_chooser_clicked(self) -> None:
        self.action_accept()


def _side_text(store: Store, side: Clue) -> Text:
    place = f"{side.path}:{side.line}" if side.path else side.source
    origin = words(f"{place}  {day_of_quote(store, side)}", "quiet")
    return Text.assemble(words(side.text), "\n", origin)
