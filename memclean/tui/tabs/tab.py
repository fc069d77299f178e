"""What every tab has: the bars, the common keys, and a way to fill itself from the review."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widget import Widget

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.tui.actions import advise, apply, options
from memclean.tui.dialogs.message import Message
from memclean.tui.keys import KEYS, TABS, Key, bindings
from memclean.tui.navigable import Navigable
from memclean.tui.state import AppState
from memclean.tui.views import bars
from memclean.tui.views.help import help_rows
from memclean.tui.views.rows import Rows, said, words
from memclean.tui.widgets.bars import Bar, Caption
from memclean.tui.widgets.pager import Pager
from memclean.tui.workers import LISTING, in_thread, run_exclusive
from memclean.workflow.workflow import Workflow


class Tab(Navigable[None]):
    BINDINGS: ClassVar[list[BindingType]] = bindings(KEYS["Every tab"])
    AUTO_FOCUS = ".pane"
    NAME: ClassVar[str]
    SHOWS_TALLY: ClassVar[bool] = True

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self._heading, self._tabs, self._footer = Bar("heading"), Bar("tabs"), Bar("footer")
        self._notices, self._flash = Caption(id="notices"), Caption(id="flash")
        self._workflow: Workflow | None = None
        self._listed_audit: Audit | None = None

    @property
    def listed_audit(self) -> Audit:
        """The audit that the list was made from. The store's is newer until the tab is refilled."""
        return self._listed_audit or self.state.workflow.audit

    def panes(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose_above(self) -> Iterable[Widget]:
        """What spans the whole width, above the panes."""
        return ()

    async def show_store(self) -> None:
        """Show the review as it is now, without losing the person's place."""
        raise NotImplementedError

    def show_no_store(self) -> None:
        waiting = f"{self.state.activity}…" if self.state.activity else "No store is open."
        self.query(Pager).first().show([said(waiting, "quiet")])

    def forget_store(self) -> None:
        """Drop what belonged to the store that was open before."""

    def clear(self) -> None:
        """Drop the filter, and whatever else narrows the tab."""

    def works_here(self, key: Key) -> bool:
        """Whether a key does something for what is under the cursor, and so is in the footer."""
        if key.id == "advise_here":
            return False
        return key.id != "undo" or bool(self.state.workflows and self.state.workflow.applied_paths)

    def show_footer(self) -> None:
        state = self.state
        tally = state.status.tally if self.SHOWS_TALLY else None
        tally = words(state.background, "info") if state.background else tally
        right = words(f"{state.activity}…", "warning") if state.activity else tally
        keys = [*KEYS[TABS[self.NAME]], *KEYS["Every tab"]]
        self._footer.show_keys(list(filter(self.works_here, keys)), right)

    def refill(self) -> None:
        if self.state.workflows:
            run_exclusive(self, LISTING, self.show_store)

    def enter(self) -> None:
        """Bring the tab up to date when the person turns to it."""
        self._update(True)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._tabs, self._notices, *self.compose_above())
        yield Container(*self.panes(), id="panes")
        yield from (self._flash, self._footer)

    def on_mount(self) -> None:
        self.state.changed.subscribe(self, self._update, immediate=True)
        self._update(True)

    def on_resize(self) -> None:
        self.call_after_refresh(self._update, False)

    def fill(self, pager: Pager, rows: Callable[[], Rows], keep_place: bool = False) -> None:
        """Work the rows out off the screen's thread. A later call overtakes an earlier one."""

        async def work() -> None:
            pager.show(await in_thread(rows), keep_place)

        run_exclusive(self, f"fill {id(pager)}", work)

    def start(self, action: Callable[[AppState], Awaitable[object]]) -> None:
        self.state.start(partial(action, self.state))

    def action_zoom(self) -> None:
        if not self.unzoom():
            pager = self.focused if isinstance(self.focused, Pager) else self.query(Pager).first()
            self.add_class("zooming").set_focus(pager.add_class("zoomed"))

    def unzoom(self) -> bool:
        """Leave the zoom, and return whether there was one."""
        if zoomed := self.query(".zoomed").remove_class("zoomed"):
            self.remove_class("zooming").set_focus(self.query(".pane").first())
        return bool(zoomed)

    def action_go_back(self) -> None:
        if not self.unzoom():
            self.clear()

    def action_help(self) -> None:
        self.app.push_screen(Message("Keys", help_rows(TABS[self.NAME])))

    def action_undo(self) -> None:
        self.start(apply.undo)

    def action_advise(self) -> None:
        self.start(advise.advise)

    def action_advise_here(self) -> None:
        self.state.refuse(Refused("there is no note on this tab to ask about"))

    def action_export(self) -> None:
        self.start(options.export)

    def action_waive_sessions(self) -> None:
        self.start(options.waive_sessions)

    def _update(self, audit_changed: bool) -> None:
        if self.app.current_mode != self.NAME:
            return
        self._show_bars()
        if not self.state.workflows:
            self.show_no_store()
        elif audit_changed:
            if self._workflow not in (None, self.state.workflow):
                self.forget_store()
            self._workflow = self.state.workflow
            self.refill()

    def _show_bars(self) -> None:
        state, status = self.state, self.state.status
        tokens = bars.tokens_text(*status.tokens, self.has_class("narrow"))
        self._heading.show(bars.fitted(status.title, self.size.width - tokens.cell_len - 3), tokens)
        tabs = bars.tabs_text(self.NAME, status.load is not None)
        self._tabs.show(tabs, bars.load_text(status.load, self.size.width - tabs.cell_len - 2))
        self._notices.show(status.notice_rows)
        self._flash.show([said(*state.flash)] if state.flash else [])
        self.show_footer()
