"""Make one note of two, from either's passages and from free text."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from memclean.rules.duplicates.fixes.dropped_lines import dropped_lines
from memclean.store.document import Document
from memclean.text.wording import counted
from memclean.tui.dialogs.editor import Editor
from memclean.tui.keys import KEYS, Key, bindings
from memclean.tui.views.rows import LONGEST_ROW, Row, Rows, quoted, said, words
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager

Passage = tuple[Document, int]
"""A note, and the index of one of its lines."""


class MergeEditor(Editor):
    """Gives the survivor's new text; `survivor` and `superseded` say which note is which."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Merge editor"])
    AUTO_FOCUS = "#right"

    def __init__(self, survivor: Document, superseded: Document, text: str, remark: str) -> None:
        super().__init__("Merge editor", survivor.source, text, remark)
        self.survivor, self.superseded = survivor, superseded
        self._sources = {note: note.source.split("\n") for note in (survivor, superseded)}
        self._taken: set[str] = set()
        self._sides = {
            note: Chooser[Passage](self._passage_text, lambda passage: passage[1], id=side)
            for note, side in ((survivor, "left"), (superseded, "right"))
        }
        for note, side in self._sides.items():
            first = note.text.count("\n", 0, note.body_start)
            side.show(
                [(note, at) for at in range(first, len(note.lines)) if note.lines[at].strip()]
            )
        self._whole, self._dropped = Caption(id="passage"), Pager(id="dropped")
        done, leave, undo = KEYS["Editor"]
        next_pane = Key("tab", "app.focus_next", "", "next pane")
        self.footer.show_keys([done, leave, *KEYS["Merge editor"], next_pane, undo])

    def content(self) -> Iterable[Widget]:
        yield self.remark
        yield Horizontal(*self._sides.values(), id="sides")
        yield self._whole
        yield Horizontal(self.area, self._dropped, id="result")

    def on_mount(self) -> None:
        self._account()

    def on_text_area_changed(self) -> None:
        self._account()

    def on_descendant_focus(self) -> None:
        self.on_chooser_moved()

    def on_chooser_moved(self) -> None:
        """A list has room only for the start of a passage."""
        if isinstance(self.focused, Chooser) and (passage := self.focused.current):
            self._whole.show([Row(_quoted(passage), Text("▎ ", "info"))])

    def action_take(self) -> None:
        if not isinstance(self.focused, Chooser) or not (passage := self.focused.current):
            return
        line = self._source_line(passage)
        lines = self.area.source.rstrip("\n").split("\n")
        if line.strip() in self._taken:
            del lines[max(at for at, other in enumerate(lines) if other.strip() == line.strip())]
        else:
            note, at = passage
            starts_paragraph = (
                not at or not note.lines[at - 1].strip() or at == self.focused.items[0][1]
            )
            lines += ["", line] if starts_paragraph else [line]
        self.area.replace_source("\n".join(lines).rstrip("\n") + "\n")
        self._account()
        self.focused.move(1)

    def action_swap(self) -> None:
        untouched = self.area.source == self.survivor.source
        self.survivor, self.superseded = self.superseded, self.survivor
        if untouched:
            self.stored = self.survivor.source
            self.area.replace_source(self.stored)
        self._account()

    def on_chooser_clicked(self) -> None:
        self.action_take()

    def _account(self) -> None:
        result = self.area.source
        self._taken = {line.strip() for line in result.split("\n")}
        for note, side in self._sides.items():
            fate = "Stays" if note is self.survivor else "To archive"
            side.border_title = words(f"{fate}: {note.path}")
            side.redraw()
        self.area.border_title = words(f"Result: {self.survivor.path}")
        dropped = dropped_lines(result, self.survivor, self.superseded)
        rows: Rows = []
        for path, lines in groupby(dropped, lambda line: line[0]):
            rows.append(Row(words(path, "path"), wraps=False))
            rows += (partial(_dropped_row, number, text) for _, number, text in lines)
        self._dropped.border_title = f"Would drop {counted(len(dropped), 'line')}"
        self._dropped.show(rows or [said("Every line of both notes survives.", "good", "✓ ")], True)

    def _source_line(self, passage: Passage) -> str:
        return self._sources[passage[0]][passage[1]]

    def _passage_text(self, passage: Passage) -> Text:
        taken = self._source_line(passage).strip() in self._taken
        box = ("[x] ", "good") if taken else ("[ ] ", "quiet")
        return Text.assemble(box, _quoted(passage))


def _quoted(passage: Passage) -> Text:
    note, at = passage
    return quoted(note.lines[at][:LONGEST_ROW])


def _dropped_row(number: int, text: str) -> Row:
    gutter = Text.assemble((f"{number:>2}", "quiet"), (" - ", "critical"))
    return Row(quoted(text[:LONGEST_ROW]), gutter)
