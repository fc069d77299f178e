"""Choose the file that a note's rule moves to, and see the text that will be copied."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from memclean.tui.dialogs.dialog import CANCEL, Dialog
from memclean.tui.dialogs.questions import ACCEPT
from memclean.tui.views.rows import BLANK, Row, Rows, pieces, quoted, said, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.workflow.promotion import Form, Promotion

_NEW = {Form.BULLET: "new file", Form.RULES_FILE: "new rules file", Form.SKILL: "new skill"}


class Promote(Dialog[int]):
    """Gives the position of the chosen promotion. One past the last stands for another file."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept")]

    def __init__(self, promotions: Sequence[Promotion], arrived: Sequence[Promotion]) -> None:
        hints = [ACCEPT._replace(hint="copy and open the editor"), CANCEL]
        super().__init__(f"Promote {promotions[0].note.path} to", hints, "tall wide")
        self._promotions, self._arrived = promotions, arrived
        self._list = Chooser[Promotion | None](self._row_text, lambda one: one, id="items")
        self._list.show([*promotions, None])
        self._list.go_to(next(iter(arrived), promotions[0]))
        self._list.styles.height = len(promotions) + 2
        self._text = Pager()
        self.on_chooser_moved()

    def content(self) -> Iterable[Widget]:
        yield from (self._list, self._text)

    def action_accept(self) -> None:
        self.answer(self._list.cursor)

    def on_chooser_moved(self) -> None:
        chosen = self._list.current
        rows: Rows = [said("You paste this and save; memclean then offers the archive.", "quiet")]
        if chosen in self._arrived:
            rows = [said("It has the rule already. Enter previews the archive.", "good", "✓ ")]
        elif chosen and not chosen.file.parent.is_dir():
            rows.append(said("Its folder is not there yet: make it when you save.", "warning"))
        lines = (chosen or self._promotions[0]).text.rstrip().split("\n")
        text = (Row(quoted(piece), fill="shaded") for line in lines for piece in pieces(line))
        self._text.show([*rows, BLANK, *text])

    def _row_text(self, one: Promotion | None) -> Text:
        if one is None:
            return Text("Another file…")
        remark = "has it" if one in self._arrived else _NEW[one.form] if one.before is None else ""
        return Text.assemble(words(one.name, "path"), (f"  {remark}", "quiet"))
