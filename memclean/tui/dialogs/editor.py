"""Edit a copy of a file in the app."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.questions import YesOrNo
from memclean.tui.keys import KEYS, bindings
from memclean.tui.views.rows import said
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.source_area import SourceArea


class Editor(Dialog[str]):
    """Gives the new text. Nothing is written until its preview is confirmed."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Editor"])

    def __init__(self, title: str, stored: str, text: str, remark: str = "", line: int = 1) -> None:
        super().__init__(title, KEYS["Editor"], "tall wide")
        self.stored = stored
        self.area = SourceArea(text)
        self.remark = Caption([said(remark, "warning", "▲ ")] if remark else [])
        self._line = line

    def content(self) -> Iterable[Widget]:
        yield from (self.remark, self.area)

    def on_mount(self) -> None:
        row = min(self._line, self.area.document.line_count) - 1
        self.area.move_cursor((row, 0))
        self.call_after_refresh(self.area.scroll_cursor_visible, center=True)

    def action_undo_typing(self) -> None:
        self.area.undo()

    def action_done(self) -> None:
        self.answer(self.area.source)

    def action_leave(self) -> None:
        if self.area.source == self.stored:
            self.answer(None)
        else:
            self.app.push_screen(
                YesOrNo("Leave the editor", "Throw your changes away?"), self._left
            )

    def _left(self, discard: bool | None) -> None:
        if discard:
            self.call_later(self.answer, None)
