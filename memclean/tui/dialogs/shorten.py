"""Reword hooks one after another, each beside its note."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from memclean.edits.index import hook_lines
from memclean.store.entries import Entry
from memclean.store.index_load import LONG_LINE
from memclean.store.store import Store
from memclean.text.wording import counted
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.questions import YesOrNo
from memclean.tui.keys import KEYS
from memclean.tui.views.index import line_text
from memclean.tui.views.note import note_rows
from memclean.tui.views.rows import Row, Rows, said, words
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.pager import Pager
from memclean.tui.widgets.source_area import HookArea

LONG_HOOK, CUT_HOOK = "Long hook", "Cut-off hook"


class Shorten(Dialog[dict[Entry, str]]):
    """Gives the new line for each entry that was reworded."""

    # With priority, or the text area would take Enter for a new line.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key.keys, key.action, key.help, id=key.id, priority=True) for key in KEYS["Hooks"]
    ]

    def __init__(
        self,
        store: Store,
        what: str,
        entries: Sequence[Entry],
        lines: Mapping[Entry, str],
        remark: str = "",
    ) -> None:
        """`what` titles each, `lines` is the work so far, and `remark` why it is not applied."""
        super().__init__("", KEYS["Hooks"], "tall wide")
        self._store, self._entries, self._lines = store, entries, dict(lines)
        self._what = what
        self._remark: Rows = [said(remark, "warning", "▲ ")] if remark else []
        self._at = max((entries.index(entry) for entry in lines), default=0)
        self._wordings: list[str] = []
        self._was, self._verdict, self._note = Caption(id="was"), Caption(), Pager()
        self._area = HookArea()

    def content(self) -> Iterable[Widget]:
        yield from (Caption(self._remark), self._was, self._area, self._verdict, self._note)

    def on_mount(self) -> None:
        self._show()

    def on_text_area_changed(self) -> None:
        entry, line = self._entry, self._line
        length = f"The line: {len(entry.text):,} → {len(line):,} characters"
        rows: Rows = [said(length, "good" if len(line) <= LONG_LINE else "quiet")]
        if line == entry.text:
            rows = [said(f"The line has {len(line):,} characters. {self._advice}", "quiet")]
        if link := hook_lines.missing_link(entry, line):
            rows.append(said(f"It must keep its link to {link}.", "critical", "● "))
        elif lost := hook_lines.lost_words(self._store, entry, line):
            rows.append(said(f"These words would be lost: {lost}", "warning", "▲ "))
        self._verdict.show(rows)

    def action_take_hook(self) -> None:
        if self._take():
            self._go(1)

    def action_skip_hook(self) -> None:
        self._lines.pop(self._entry, None)
        self._go(1)

    def action_previous_hook(self) -> None:
        self._go(-1)

    def action_other_wording(self) -> None:
        self._wordings.append(self._wordings.pop(0))
        self._offer(self._wordings[0])

    def action_preview_hooks(self) -> None:
        """A suggestion that the person has not touched is not taken."""
        if self._area.source == self._wordings[0] or self._take():
            self.answer(self._lines)

    def action_leave(self) -> None:
        if not self._lines:
            self.answer(None)
            return
        question = f"Throw {counted(len(self._lines), 'reworded hook')} away?"
        self.app.push_screen(YesOrNo("Leave", question), self._left)

    def _left(self, discard: bool | None) -> None:
        if discard:
            self.call_later(self.answer, None)

    @property
    def _entry(self) -> Entry:
        return self._entries[self._at]

    @property
    def _line(self) -> str:
        return hook_lines.with_hook(self._entry, self._area.source.strip())

    @property
    def _advice(self) -> str:
        """What to do about a hook that stands as it was."""
        if set(self._wordings) == {hook_lines.hook_in(self._entry)}:
            return "memclean has no other wording: type your own."
        return "This is the hook unchanged: type your own, or try the other wording."

    def _take(self) -> bool:
        if not self._area.source.strip() or hook_lines.missing_link(self._entry, self._line):
            return False
        self._lines[self._entry] = self._line
        if self._line == self._entry.text:
            del self._lines[self._entry]
        return True

    def _go(self, step: int) -> None:
        if self._at + step == len(self._entries):
            self.answer(self._lines)
        else:
            self._at = max(self._at + step, 0)
            self._show()

    def _show(self) -> None:
        store, entry = self._store, self._entry
        self._wordings = hook_lines.wordings_of(store, entry, self._what == CUT_HOOK)
        if entry in self._lines:
            self._wordings.insert(
                0, self._lines[entry].removeprefix(hook_lines.with_hook(entry, ""))
            )
        done = f" · {len(self._lines):,} reworded" if self._lines else ""
        self.box.border_title = words(
            f"{self._what} {self._at + 1} of {len(self._entries):,}{done}"
        )
        self._was.show(
            [Row(line_text(" ".join(entry.text.split())), Text(f"{entry.line} ", "quiet"))]
        )
        note = hook_lines.note_behind(store, entry)
        self._note.border_title = words(note.path) if note else None
        self._note.show(
            note_rows(note) if note else [said("No note is behind this line.", "quiet")]
        )
        has_others = len(self._wordings) > 1
        self.footer.show_keys([k for k in KEYS["Hooks"] if has_others or k.id != "other_wording"])
        self._offer(self._wordings[0])

    def _offer(self, hook: str) -> None:
        """Selected, so that typing replaces it."""
        self._area.replace_source(hook)
        self._area.history.clear()
        self._area.select_all()
