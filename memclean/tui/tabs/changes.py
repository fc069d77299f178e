"""What others added, rewrote and removed since the last review."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.store.document import Document
from memclean.text.wording import counted, named_or_counted
from memclean.tui.actions import apply
from memclean.tui.keys import KEYS, Key, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.note_tab import NoteTab
from memclean.tui.views.diff import change_rows, changed_line_rows
from memclean.tui.views.finding import finding_row
from memclean.tui.views.rows import Rows, name_first, said, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import in_thread
from memclean.workflow.changes import (
    Accepted,
    ChangeKind,
    Changes,
    accept,
    changes_of,
    reverted,
    take_back,
)
from memclean.workflow.note_queue import findings_about

_LABELS = {
    ChangeKind.ADDED: ("+ added    ", "good"),
    ChangeKind.CHANGED: ("~ rewrote  ", "warning"),
    ChangeKind.REMOVED: ("- removed  ", "critical"),
}
_FINDINGS_SHOWN = 3


class ChangesTab(NoteTab):
    NAME = "changes"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Changes"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = Chooser[tuple[str, ChangeKind]](_row_text, lambda row: row[0], id="list")
        self._diff = Pager("detail")
        self._changes: Changes | None = None
        self._accepted: list[Accepted] = []
        self._shown: str | None = None

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, id="side")
        yield Vertical(self._diff, id="main")

    def works_here(self, key: Key) -> bool:
        if key.id in ("accept", "revert", "edit", "accept_all"):
            return self._list.current is not None
        return bool(self._accepted) if key.id == "back" else super().works_here(key)

    def forget_store(self) -> None:
        self._accepted = []

    async def show_store(self) -> None:
        changes = await self.state.thread.run(partial(changes_of, self.state.workflow))
        rows = await in_thread(
            lambda: [(p, changes.kind(p)) for p in changes.paths] if changes else []
        )
        self._changes = changes
        self._list.show(rows)
        since = f" since {changes.unseen.taken.date()}" if changes else ""
        self._list.border_title = counted(len(rows), "change") + since
        self.on_chooser_moved()

    def on_chooser_moved(self) -> None:
        path = self._list.current[0] if self._list.current else None
        same, self._shown = path == self._shown, path
        self._diff.border_title = words(path or "Changes")
        self.fill(self._diff, partial(_rows, self.state.workflow.audit, self._changes, path), same)
        self.show_footer()

    def action_accept(self) -> None:
        self.state.start(lambda: self._accept([self._path()]))

    def action_accept_all(self) -> None:
        self.state.start(lambda: self._accept([p for p, _ in self._list.items] or [self._path()]))

    def action_revert(self) -> None:
        self.state.start(self._revert)

    def action_back(self) -> None:
        self.state.start(self._back)

    async def target(self, verb: str) -> tuple[Document, int]:
        if (document := self.state.workflow.store.documents.get(self._path())) is None:
            raise Refused(f"{self._path()} is gone; revert brings it back")
        return document, document.line_at(document.body_start)

    async def edited(self, path: str) -> None:
        changes = await self.state.thread.run(partial(changes_of, self.state.workflow))
        if changes and path in changes.paths:
            await self.state.change(
                "Remembering", partial(accept, self.state.workflow, changes, [path])
            )

    def _path(self) -> str:
        if self._list.current is None:
            raise Refused("no change is waiting")
        return self._list.current[0]

    async def _accept(self, paths: Sequence[str]) -> None:
        if changes := self._changes:
            work = partial(accept, self.state.workflow, changes, paths)
            self._accepted.append(await self.state.change("Remembering", work))
            accepted = named_or_counted(paths, "change")
            self.state.say(f"✓ Accepted {accepted} · {key_for('back')} takes it back")

    async def _revert(self) -> None:
        await apply.decide(self.state, reverted(self.state.workflow, self._path()))

    async def _back(self) -> None:
        if not self._accepted:
            raise Refused(
                f"nothing was accepted here; {key_for('undo')} undoes a revert or an edit"
            )
        accepted = self._accepted.pop()
        await self.state.change("Reopening", partial(take_back, self.state.workflow, accepted))


def _row_text(row: tuple[str, ChangeKind]) -> Text:
    return Text.assemble(_LABELS[row[1]], name_first(row[0]))


def _rows(audit: Audit, changes: Changes | None, path: str | None) -> Rows:
    if changes is None:
        first = (
            "This is your first review here. Next time, this tab shows what others have changed."
        )
        return [said(first, "quiet")]
    if path is None:
        return [
            said("You have seen every change.", "good", "✓ "),
            said(f"{key_for('findings_tab')} goes on to the findings.", "quiet", "  "),
        ]
    findings = findings_about(audit, path)[:_FINDINGS_SHOWN]
    against: Rows = [partial(finding_row, finding, path) for finding in findings]
    own, *of_indexes = changes.diff(path)
    hooks = [row for change in of_indexes for row in changed_line_rows(change)]
    return [*against, *hooks, *change_rows([own])]
