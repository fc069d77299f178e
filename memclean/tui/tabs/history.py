"""Applied groups with the diffs that were really written, and snapshots to go back to."""

from collections.abc import Iterable
from functools import cache, partial
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widget import Widget

from memclean.history.history import History
from memclean.model.errors import Blocked, Refused
from memclean.model.history import AppliedGroup, SnapshotRecord
from memclean.report.history import applied_line, moment, snapshot_line
from memclean.tui.actions import apply
from memclean.tui.keys import KEYS, bindings, key_for
from memclean.tui.state import AppState
from memclean.tui.tabs.tab import Tab
from memclean.tui.views.diff import change_rows
from memclean.tui.views.rows import BLANK, Rows, said, sentence, words
from memclean.tui.widgets.chooser import Chooser
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import in_thread, run_exclusive
from memclean.workflow.secrets import conceal_past_secrets
from memclean.workflow.workflow import Workflow
from memclean.writer.restore import plan_restore

Past = AppliedGroup | SnapshotRecord | str
"""Text is a heading."""


class HistoryTab(Tab):
    NAME = "history"
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["History"])

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._list = Chooser[Past](_past_text, lambda past: past, _is_record, id="list")
        self._list.border_title = "History"
        self._diff = Pager("detail")

    def panes(self) -> Iterable[Widget]:
        yield Vertical(self._list, id="side")
        yield Vertical(self._diff, id="main")

    async def show_store(self) -> None:
        try:
            items = await in_thread(partial(_past, self.state.workflow.history))
        except Blocked as error:
            self._diff.show([said(str(error), "critical")])
            return
        if items != self._list.items:
            self._list.show(items)
            self._list.to_top()
        self.on_chooser_moved()

    def on_chooser_moved(self) -> None:
        past = self._list.current
        self._diff.border_title = (
            "What was written" if isinstance(past, AppliedGroup) else "Snapshot"
        )
        run_exclusive(self, "diff", partial(self._show_diff, past))

    def action_restore(self) -> None:
        self.state.start(self._restore)

    def action_prune(self) -> None:
        self.start(apply.prune)

    async def _show_diff(self, past: Past | None) -> None:
        self._diff.show([said("Reading the history…", "quiet")])
        self._diff.show(await in_thread(partial(_past_rows, self.state.workflow, past)))

    async def _restore(self) -> None:
        past = self._list.current
        if past is None or isinstance(past, str):
            raise Refused("there is no snapshot yet")
        await apply.restore(
            self.state, past.snapshot if isinstance(past, AppliedGroup) else past.id
        )


def _past(history: History) -> list[Past]:
    entries, snapshots = history.entries()[::-1], history.snapshots()[::-1]
    return [*(["Applied groups"] if entries else []), *entries, "Snapshots", *snapshots]


def _is_record(past: Past) -> bool:
    return not isinstance(past, str)


def _past_text(past: Past) -> Text:
    if isinstance(past, str):
        return Text(past, "heading")
    if isinstance(past, AppliedGroup):
        title = words(past.title, "strike" if past.undone else "")
        return Text.assemble((f" {moment(past.when)[5:]} ", "quiet"), title)
    return Text.assemble(
        (f" {moment(past.taken)[5:]} ", "quiet"), (past.id[:6], "path"), " ", words(past.reason)
    )


@cache
def _conceal_once(history: History) -> None:
    """Learn the history's secrets. Those that leave the store later are known from the audits."""
    conceal_past_secrets(history)


def _past_rows(workflow: Workflow, past: Past | None) -> Rows:
    if past is None or isinstance(past, str):
        return [said("Nothing yet.", "quiet")]
    try:
        _conceal_once(workflow.history)
        if isinstance(past, AppliedGroup):
            back = said(
                f"{key_for('undo')} undoes the newest group. "
                f"{key_for('restore')} restores the store to just before this one.",
                "quiet",
            )
            return [
                said(applied_line(past), "bold"),
                back,
                BLANK,
                *change_rows(workflow.history.changes(past)),
            ]
        changes = plan_restore(workflow.history, past.id, workflow.store.snapshot).changes
        intro = said("Restoring it, with R, would make these changes:", "quiet")
        return [said(snapshot_line(past), "bold"), intro, BLANK, *change_rows(changes)]
    except (Blocked, Refused) as error:
        return [said(sentence(str(error)), "quiet")]
