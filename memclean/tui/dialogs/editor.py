"""Edit a copy of a file in the app."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from memclean.edits.index.hook_lines import Listing
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.questions import YesOrNo
from memclean.tui.keys import KEYS, bindings
from memclean.tui.views.rows import said, words
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.source_area import HookArea, SourceArea

_TO_HOOK = next(key for key in KEYS["Everywhere"] if key.id == "focus_next")._replace(
    hint="note/hook"
)


class Editor(Dialog[str]):
    """Gives the new text. Nothing is written until its preview is confirmed."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Editor"])

    def __init__(
        self,
        title: str,
        stored: str,
        text: str,
        remark: str = "",
        line: int = 1,
        listing: Listing | None = None,
    ) -> None:
        super().__init__(title, [*KEYS["Editor"], *([_TO_HOOK] if listing else [])], "tall wide")
        self.stored, self._entry = stored, listing.entry if listing else None
        self.hook = HookArea(listing.line if listing else "")
        if entry := self._entry:
            self.hook.border_title = words(f"Its hook · {entry.document.path}:{entry.line}")
        self.area = SourceArea(text)
        self.remark = Caption([said(remark, "warning", "▲ ")] if remark else [])
        self._line = line
        self._earlier: Editor | None = None
        self._is_in_hook = False

    def resume(self, earlier: "Editor") -> None:
        """Open as that editor was left: its field, its cursors and the typing to undo."""
        self._earlier = earlier
        self._is_in_hook = earlier._is_in_hook

    def content(self) -> Iterable[Widget]:
        yield from (self.remark, self.area, *([self.hook] if self._entry else []))

    def on_mount(self) -> None:
        row = min(self._line, self.area.document.line_count) - 1
        self.area.move_cursor((row, 0))
        self.hook.move_cursor(self.hook.document.end)
        if earlier := self._earlier:
            self.area.resume(earlier.area)
            if self._entry:
                self.hook.resume(earlier.hook)
        if self._is_in_hook and self._entry:
            self.hook.focus()
        self.call_after_refresh(self.area.scroll_cursor_visible, center=True)

    def action_undo_typing(self) -> None:
        (self.hook if self.hook.has_focus else self.area).undo()

    def action_done(self) -> None:
        self._is_in_hook = self.hook.has_focus
        self.answer(self.area.source)

    def action_leave(self) -> None:
        is_hook_as_stored = not self._entry or self.hook.source == self._entry.text
        if self.area.source == self.stored and is_hook_as_stored:
            self.answer(None)
        else:
            self.app.push_screen(
                YesOrNo("Leave the editor", "Throw your changes away?"), self._left
            )

    def _left(self, discard: bool | None) -> None:
        if discard:
            self.call_later(self.answer, None)
