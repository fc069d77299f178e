"""The index as the agent loads it, with the note behind each line."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import BindingType
from textual.widget import Widget

from memclean.edits.index.hook_lines import long_lines, note_behind
from memclean.model.errors import Refused
from memclean.rules.index.fixes.fold_index import Fate, fates_of
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.index_load import Load
from memclean.store.store import Store
from memclean.text.wording import counted
from memclean.tui.actions import edit
from memclean.tui.actions.fold import fold
from memclean.tui.actions.shorten import shorten
from memclean.tui.keys import KEYS, Key, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.index import headroom_row, line_text
from memclean.tui.views.note import note_rows
from memclean.tui.views.rows import Divider, Row, Rows, pieces, quoted, said, words
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import in_thread

_CUT = 0
"""The number of the row that draws the cut line."""


class IndexLine(NamedTuple):
    number: int
    text: str
    loads: bool = True
    note: Document | None = None
    fate: Fate | None = None
    is_long: bool = False


class IndexTab(NoteTab):
    NAME = "index"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Index"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._headroom = Caption(id="headroom")
        self._list = Chooser[IndexLine](
            self._line_text, lambda line: line.number, lambda line: bool(line.text), id="index"
        )
        self._behind = Pager("behind")
        self._ticks: dict[str, bool] = {}
        """Where the person overruled the fold: whether the lines with this key leave."""

    def compose_above(self) -> Iterable[Widget]:
        yield self._headroom

    def panes(self) -> Iterable[Widget]:
        yield from (self._list, self._behind)

    def forget_store(self) -> None:
        self._ticks = {}
        self._list.show(())

    async def show_store(self) -> None:
        store, load = self.state.workflow.store, self.state.status.load
        if load is None or store.index is None:
            self._headroom.show([said("This store has no index with a load limit.", "quiet")])
            self._list.show(())
        else:
            is_first = not self._list.items
            self._headroom.show([headroom_row(load)])
            self._list.show(await in_thread(partial(_index_lines, store, store.index, load)))
            if is_first:
                listing = (line.number for line in self._list.items if line.note)
                self._list.go_to(_CUT if load.first_cut_line else next(listing, 1))
                self.call_after_refresh(self._list.centre)
        self.on_chooser_moved()

    def works_here(self, key: Key) -> bool:
        line, lines = self._list.current, self._list.items
        applies = {
            "fold_index": any(map(self._leaves, lines)),
            "tick_line": bool(line and line.fate),
            "edit_note": bool(line and line.note),
            "pin": bool(line and line.note),
            "shorten": any(other.is_long for other in lines),
            "advise_here": bool(line and line.is_long),
            "to_cut": bool(lines) and not lines[-1].loads,
        }
        return applies.get(key.id, super().works_here(key))

    def on_chooser_moved(self) -> None:
        line = self._list.current
        leaving = sum(map(self._leaves, self._list.items))
        fold = f" · ↓ {counted(leaving, 'line')} would leave in a fold" if leaving else ""
        self._list.border_title = f"What the agent loads{fold}"
        self._behind.border_title = self._title_of(line) if line and line.number else None
        self.fill(self._behind, partial(_rows_behind, line))
        self.show_footer()

    def action_to_cut(self) -> None:
        self.state.start(self._to_cut)

    def action_fold_index(self) -> None:
        self.state.start(self._fold)

    def action_tick_line(self) -> None:
        self.state.start(self._tick)

    def action_pin(self) -> None:
        self.state.start(self._pin)

    def action_edit_note(self) -> None:
        self.state.start(self._edit_note)

    def action_shorten(self) -> None:
        self.state.start(self._shorten)

    async def target(self, verb: str) -> tuple[Document, int] | None:
        line = self._list.current
        return self._index(), (line and line.number) or 1

    def _index(self) -> Document:
        workflow = self.state.workflow
        if workflow.store.index is None or not workflow.layout.has_load_limit:
            raise Refused("this store has no index with a load limit")
        return workflow.store.index

    def _note(self) -> Document:
        line = self._list.current
        if line is None or line.note is None:
            raise Refused("no note is behind this line")
        return line.note

    def _leaves(self, line: IndexLine) -> bool:
        return line.fate is not None and self._ticks.get(line.fate.key, line.fate.leaves)

    async def _to_cut(self) -> None:
        self._index()
        if self._list.items and self._list.items[-1].loads:
            self.state.say("The whole index loads.")
        self._list.go_to(_CUT)
        self._list.centre()
        self.on_chooser_moved()

    async def _edit_note(self) -> None:
        await edit.edit(self.state, self._note())

    async def _shorten(self) -> None:
        self._index()
        await shorten(self.state, line.number if (line := self._list.current) else 0)

    async def _tick(self) -> None:
        line = self._list.current
        if line is None or line.fate is None:
            raise Refused("this line goes with the lines under it; tick those")
        self._ticks[line.fate.key] = not self._leaves(line)
        self._list.redraw()
        self.on_chooser_moved()

    async def _fold(self) -> None:
        self._index()
        if await fold(self.state, ticks=self._ticks):
            self._ticks = {}
            self.refill()

    async def _pin(self) -> None:
        path, workflow = self._note().path, self.state.workflow
        if (line := self._list.current) and line.fate:
            self._ticks.pop(line.fate.key, None)
        await self.state.thread.run(partial(workflow.remembered.toggle_pin, path))
        await self.state.change("Auditing", workflow.reconsider)
        is_pinned = path in workflow.store.settings.pins
        self.state.say(f"◆ Folding leaves {path} here." if is_pinned else f"Unpinned {path}.")

    def _title_of(self, line: IndexLine) -> Text:
        parts = [f"Line {line.number}"]
        if line.fate and any(map(self._leaves, self._list.items)):
            reason = "your choice" if self._leaves(line) != line.fate.leaves else line.fate.reason
            parts.append(f"{'leaves' if self._leaves(line) else 'stays'}: {reason}")
        return words(" · ".join([*parts, counted(len(line.text), "character")]))

    def _line_text(self, line: IndexLine) -> Text:
        if line.number == _CUT:
            return Text(f"───── {line.text} ".ljust(self._list.size.width - 2, "─"), "critical")
        is_pinned = line.note and line.note.path in self.state.workflow.store.settings.pins
        mark = ("↓ ", "warning") if self._leaves(line) else ("◆ " if is_pinned else "  ", "code")
        text = line_text(line.text)
        text.stylize("" if line.loads else "quiet")
        return Text.assemble(
            (f"{line.number:>3} ", "quiet" if line.loads else "critical"), mark, text
        )


def _rows_behind(line: IndexLine | None) -> Rows:
    if line is None:
        return []
    if line.number == _CUT:
        advice = (
            f"Nothing below this line reaches the agent. {key_for('fold_index')} moves the lines "
            f"marked ↓ into second-level indexes, and loses none. {key_for('tick_line')} marks or "
            "unmarks a line."
        )
        return [said(advice, "quiet")]
    if not line.note:
        return [Row(quoted(piece)) for piece in pieces(line.text)]
    rows: Rows = [Row(line_text(piece)) for piece in pieces(line.text)]
    return [*rows, Divider(words(line.note.path, "heading")), *note_rows(line.note)]


def _index_lines(store: Store, index: Document, load: Load) -> list[IndexLine]:
    cut, fates = load.first_cut_line, fates_of(store, index)
    long = {entry.line for entry in long_lines(store)}
    notes = {
        number: note_behind(store, entry)
        for entry in entries_of(index)
        for number in range(entry.line, index.line_at(entry.block.end) + 1)
    }
    # A heading shows the note of the lines that it moves with.
    by_key = {fate.key: notes[at] for at, fate in reversed(fates.items()) if notes.get(at)}
    notes |= {at: by_key.get(fate.key) for at, fate in fates.items() if not notes.get(at)}
    lines = [
        IndexLine(at, text, cut is None or at < cut, notes.get(at), fates.get(at), at in long)
        for at, text in enumerate(index.lines, 1)
    ]
    if cut:
        lost = counted(len(load.cut), "entry", "entries")
        lines.insert(cut - 1, IndexLine(_CUT, f"The agent stops reading here, and misses {lost}"))
    return lines
