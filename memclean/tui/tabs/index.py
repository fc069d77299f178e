"""The index as the agent loads it: the cut line, and the headroom."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import BindingType
from textual.widget import Widget

from memclean.model.errors import Refused
from memclean.report.phrases import meter
from memclean.rules.index.fixes.fold_index import fold_offer
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.index_load import Load
from memclean.store.links.graph import graph_of
from memclean.store.store import Store
from memclean.text.wording import counted
from memclean.tui.actions.apply import decide
from memclean.tui.keys import KEYS, bindings
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.bars import share_style
from memclean.tui.views.rows import LONGEST_ROW, Row, Rows, pieces, quoted, said
from memclean.tui.widgets.bars import Caption
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import in_thread
from memclean.workflow.proposals import requested

_CUT = 0
"""The number of the row that draws the cut line."""
_CUT_ADVICE = (
    "Nothing below this line reaches the agent. f moves entries into second-level indexes, "
    "and loses none; p first pins one that should stay here."
)


class IndexLine(NamedTuple):
    number: int
    text: str
    loads: bool = True
    note: str | None = None


class IndexTab(NoteTab):
    NAME = "index"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Index"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._headroom = Caption(id="headroom")
        self._list = Chooser[IndexLine](self._line_text, lambda line: line.number, id="index")
        self._list.border_title = "What the agent loads"
        self._whole = Pager("line")

    def compose_above(self) -> Iterable[Widget]:
        yield self._headroom

    def panes(self) -> Iterable[Widget]:
        yield from (self._list, self._whole)

    def forget_store(self) -> None:
        self._list.show(())

    async def show_store(self) -> None:
        store, load = self.state.workflow.store, self.state.status.load
        if load is None or store.index is None:
            self._headroom.show([said("This store has no index with a load limit.", "quiet")])
            self._list.show(())
        else:
            is_first = not self._list.items
            self._headroom.show(_headroom_rows(load))
            lines = partial(_index_lines, store, store.index, load)
            self._list.show(await in_thread(lines))
            if is_first:
                self._list.go_to(_CUT)
                self.call_after_refresh(self._list.centre)
        self.on_chooser_moved()

    def on_chooser_moved(self) -> None:
        line = self._list.current
        is_cut = line is not None and line.number == _CUT
        self._whole.border_title = f"Line {line.number}" if line and not is_cut else None
        rows: Rows = [partial(_whole_row, piece) for piece in pieces(line.text)] if line else []
        self._whole.show([said(_CUT_ADVICE, "quiet")] if is_cut else rows)

    def action_to_cut(self) -> None:
        self.state.start(self._to_cut)

    def action_fold_index(self) -> None:
        self.state.start(self._fold)

    def action_pin(self) -> None:
        self.state.start(self._pin)

    async def target(self, verb: str) -> tuple[Document, int] | None:
        line = self._list.current
        return self._index(), (line and line.number) or 1

    def _index(self) -> Document:
        workflow = self.state.workflow
        if workflow.store.index is None or not workflow.layout.has_load_limit:
            raise Refused("this store has no index with a load limit")
        return workflow.store.index

    async def _to_cut(self) -> None:
        self._index()
        if self._list.items and self._list.items[-1].loads:
            self.state.say("The whole index loads.")
        self._list.go_to(_CUT)
        self._list.centre()
        self.on_chooser_moved()

    async def _fold(self) -> None:
        self._index()
        await decide(self.state, lambda audit: requested(fold_offer(audit.store))(audit))

    async def _pin(self) -> None:
        line, workflow = self._list.current, self.state.workflow
        if line is None or line.note is None:
            raise Refused("only a line that leads to a note can be pinned")
        await self.state.thread.run(partial(workflow.remembered.toggle_pin, line.note))
        await self.state.change("Auditing", workflow.reconsider)
        is_pinned = line.note in workflow.store.settings.pins
        self.state.say(
            f"◆ Folding leaves {line.note} here." if is_pinned else f"Unpinned {line.note}."
        )

    def _line_text(self, line: IndexLine) -> Text:
        if line.number == _CUT:
            return Text(
                f"───── {line.text} " + "─" * max(self.size.width - len(line.text) - 12, 0),
                "critical",
            )
        pin = "◆ " if line.note in self.state.workflow.store.settings.pins else "  "
        text = quoted(line.text[:LONGEST_ROW])
        text.stylize(("heading" if line.text.startswith("#") else "") if line.loads else "quiet")
        return Text.assemble(
            (f"{line.number:>4} ", "quiet" if line.loads else "critical"), (pin, "code"), text
        )


def _whole_row(line: str) -> Row:
    return Row(quoted(line))


def _index_lines(store: Store, index: Document, load: Load) -> list[IndexLine]:
    graph, cut = graph_of(store), load.first_cut_line
    notes = {e.line: graph.resolve(index, e.listed[0]) for e in entries_of(index) if e.listed}
    lines = [
        IndexLine(number, text, cut is None or number < cut, notes.get(number))
        for number, text in enumerate(index.lines, 1)
    ]
    if cut:
        lost = counted(len(load.cut), "entry", "entries")
        lines.insert(cut - 1, IndexLine(_CUT, f"The agent stops reading here, and misses {lost}"))
    return lines


def _headroom_rows(load: Load) -> Rows:
    rows: Rows = []
    for label, used, limit in (
        ("Lines", load.lines, load.line_limit),
        ("Size", load.size, load.size_limit),
    ):
        room = f"{limit - used:,} left" if used <= limit else f"{used - limit:,} over"
        style = share_style(used / limit)
        figures = f" {used:>7,} of {limit:<7,} "
        text = Text.assemble((meter(used / limit), style), figures, (room, style))
        rows.append(Row(text, Text(f"{label:7}", "quiet")))
    return rows
