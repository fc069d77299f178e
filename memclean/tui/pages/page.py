"""What every tab has: the bars, the common keys, and a way to fill itself from the review."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widget import Widget

from memclean.tui.backstage import latest
from memclean.tui.desk import Desk
from memclean.tui.dialogs.message import Message
from memclean.tui.flows import deciding, settling
from memclean.tui.keys import KEYS, PAGES, bindings
from memclean.tui.navigable import Navigable
from memclean.tui.views import bars
from memclean.tui.views.help import help_rows
from memclean.tui.views.rows import Rows, said, words
from memclean.tui.widgets.bars import Bar, Caption
from memclean.tui.widgets.pager import Pager

_FLASH_STYLES = {"refusal": "warning"}


class Page(Navigable[None]):
    BINDINGS: ClassVar[list[BindingType]] = bindings("Every tab")
    AUTO_FOCUS = "Pane"
    NAME: ClassVar[str]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._heading, self._tabs, self._footer = Bar("heading"), Bar("tabs"), Bar("footer")
        self._notices, self._flash = Caption(id="notices"), Caption(id="flash")

    def panes(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose_above(self) -> Iterable[Widget]:
        """What spans the whole width, above the panes."""
        return ()

    def refill(self) -> None:
        """Show the review as it is now, without losing the person's place."""
        raise NotImplementedError

    def enter(self) -> None:
        """The person has just turned to this tab."""
        self._update(True)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._tabs, self._notices, *self.compose_above())
        yield Container(*self.panes(), id="panes")
        yield from (self._flash, self._footer)

    def on_mount(self) -> None:
        self.desk.changed.subscribe(self, self._update, immediate=True)
        self._update(True)

    def on_resize(self) -> None:
        self.call_after_refresh(self._update, True)

    def fill(self, pager: Pager, rows: Callable[[], Rows], keep_place: bool = False) -> None:
        """Work the rows out off the screen's thread. A later call overtakes an earlier one."""

        async def work() -> None:
            pager.show(await self.desk.backstage.view(rows), keep_place)

        latest(self, f"fill {id(pager)}", work)

    def start(self, flow: Callable[[Desk], Awaitable[object]]) -> None:
        self.desk.start(partial(flow, self.desk))

    def action_zoom(self) -> None:
        zoomed = self.query(".zoomed").remove_class("zoomed")
        self.set_class(not zoomed, "zooming")
        pager = self.focused if isinstance(self.focused, Pager) else self.query(Pager).first()
        (self.query("Pane").first() if zoomed else pager.add_class("zoomed")).focus()

    def action_help(self) -> None:
        self.app.push_screen(Message("Keys", help_rows(PAGES[self.NAME])))

    def action_undo(self) -> None:
        self.start(deciding.undo)

    def action_export(self) -> None:
        self.start(settling.export)

    def action_waive_sessions(self) -> None:
        self.start(settling.waive_sessions)

    def _update(self, audit_changed: bool) -> None:
        desk = self.desk
        if self.app.current_mode != self.NAME:
            return
        review = desk.reviews[-1] if desk.reviews else None
        activity = desk.activity and words(f"{desk.activity}…", "warning")
        keys = [*KEYS[PAGES[self.NAME]], *KEYS["Every tab"]]
        self._footer.show_keys(keys, activity or (review and bars.progress_text(review)) or None)
        self._tabs.show(bars.tabs_text(self.NAME), bars.outcome_text(review) if review else None)
        message, style = desk.flash or ("", "")
        self._flash.show([said(message, _FLASH_STYLES.get(style, style))] if message else [])
        if review is None:
            self._heading.show(Text("memclean", "heading"))
            self.wait()
        elif audit_changed:
            self._heading.show(
                bars.title_text(review), bars.load_text(review, self.has_class("narrow"))
            )
            self._notices.show(bars.notice_rows(review, desk.notices))
            self.refill()

    def wait(self) -> None:
        """What to show while no store is open."""
        waiting = f"{self.desk.activity}…" if self.desk.activity else "No store is open."
        self.query(Pager).first().show([said(waiting, "quiet")])
