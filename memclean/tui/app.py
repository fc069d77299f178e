"""Wires the tabs to one desk, and keeps the review in step with the disk."""

import asyncio
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from importlib import import_module

from textual import events
from textual.app import App
from textual.worker import WorkerFailed

from memclean.model.errors import Blocked, NoStore
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.review.since import SavedReport
from memclean.sources.discovery.inventory import all_stores
from memclean.system.collector import collect_if_due, keep_for_good
from memclean.system.posix import on_signals_to_end, signals_deferred
from memclean.text.crash import crash_message
from memclean.tui.backstage import latest
from memclean.tui.desk import Desk
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.flows import opening
from memclean.tui.keys import PAGES
from memclean.tui.pages.page import Page
from memclean.tui.themes import DARK, LIGHT, preferred_theme

WATCH = "watch"
"""The name of the work that looks for outside changes. It never ends."""
_WATCH_SECONDS = 1.5
_WATCH_LULL_SECONDS = 0.5
_WATCH_SHARE = 0.05
"""Of the time, at most, goes into looking for outside changes."""
_THREAD_SWITCH_SECONDS = 0.001


class Memclean(App[None]):
    CSS_PATH = "memclean.tcss"
    TITLE = "memclean"
    ENABLE_COMMAND_PALETTE = False
    DEFAULT_MODE = "findings"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "roomy")]  # noqa: RUF012

    def __init__(
        self,
        request: Request,
        saved: SavedReport | None = None,
        editor_environment: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.desk = Desk(self, request, saved, editor_environment)
        self._stopped_by: Blocked | None = None
        self._opened: set[str] = set()
        self._is_returning = False
        for name in PAGES:
            self.add_mode(name, partial(self._page, name))
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.theme = preferred_theme().name
        self.stylesheet.set_variables(self.get_css_variables())
        self._has_first_theme = True

    def review_until_quit(self) -> list[Review]:
        # Keys must not wait for a thread that is busy auditing.
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        self.desk.curtain.lower()
        try:
            self.run()
        finally:
            with signals_deferred():
                self.desk.backstage.close()
        return self.final_reviews()

    def final_reviews(self) -> list[Review]:
        """Those to sum up. Raises `Blocked` if no store could be opened."""
        if self.desk.reviews and not self._stopped_by:
            try:
                self.desk.review.refresh()
            except Blocked as error:
                self._stopped_by = error
        if self._stopped_by and not self.desk.reviews:
            raise self._stopped_by
        if self._stopped_by:
            self.desk.review.stop(self._stopped_by)
        return self.desk.reviews

    def on_load(self) -> None:
        # From Python 3.12, Textual starts tasks eagerly: work would begin before its screen is up.
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        if not self.is_headless:
            on_signals_to_end(self.exit, self.desk.backstage.close)
            self.desk.curtain.lift_soon()
        self.desk.start(self._begin)
        latest(self, WATCH, self._watch)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.desk.backstage.note_key()
            self.desk.typeahead.add(event, self._deliver)
        else:
            await super().on_event(event)

    async def action_quit(self) -> None:
        """Ctrl+Q gets here from anywhere, but a dialog may hold text that is not saved."""
        if isinstance(self.screen, Dialog):
            self.screen.action_leave()
            return
        if self.desk.activity and not self.desk.reviews and self.current_mode != "stores":
            self._stopped_by = Blocked("You quit before the audit was done. Nothing was changed.")
        self.exit()

    async def action_open_page(self, name: str) -> None:
        if isinstance(self.screen, Page):
            self._is_returning = name in self._opened
            await self.switch_mode(name)
        if isinstance(self.screen, Page):
            self.screen.enter()

    def refresh_css(self, animate: bool = True) -> None:
        """Textual parses every stylesheet anew for this, and asks for it twice at the start."""
        if not self._has_first_theme:
            super().refresh_css(animate)

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual waits so long at each change of tab. One that has been open needs no time."""
        if not self._is_returning:
            super().delay_update(delay)

    def action_toggle_look(self) -> None:
        self._has_first_theme = False
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def action_reread(self) -> None:
        async def reread() -> None:
            if not await self.desk.look_for_changes():
                self.desk.say("Nothing changed on disk.", "quiet")

        self.desk.start(reread)

    async def _deliver(self, event: events.Event) -> None:
        self.desk.backstage.note_key()
        self.desk.hush()
        await super().on_event(event)

    def _page(self, name: str) -> Page:
        """A tab is imported when it is first opened, to keep the start quick."""
        module = import_module(f"memclean.tui.pages.{name}")
        self._opened.add(name)
        page: Page = getattr(module, f"{name.title()}Page")(self.desk)
        return page

    async def _begin(self) -> None:
        try:
            await opening.open_store(self.desk, self.desk.request)
        except Blocked as error:
            others = await self.desk.backstage.review(all_stores)
            if isinstance(error, NoStore) and others:
                await self.action_open_page("stores")
                self.desk.say("This folder has no store of its own. Pick one.", "warning")
                return
            self._stopped_by = error
        finally:
            if not self.is_headless:
                self.desk.curtain.lift()
                keep_for_good()
        if self._stopped_by or self.desk.review.failure:
            self.exit()
        elif self.desk.saved:
            await opening.show_since(self.desk)

    async def _watch(self) -> None:
        pause = _WATCH_SECONDS
        while True:
            await asyncio.sleep(pause)
            await self.desk.backstage.lull(_WATCH_LULL_SECONDS)
            if not self.is_headless and self.desk.reviews and self.desk.is_idle:
                collect_if_due()
            started, changed = time.monotonic(), False
            if self.desk.reviews and self.desk.is_idle:
                try:
                    changed = await self.desk.look_for_changes()
                except Blocked as error:
                    self.desk.say(str(error), "critical")
            cost = 0 if changed else time.monotonic() - started
            pause = max(_WATCH_SECONDS, cost / _WATCH_SHARE)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's crash screen prints local variables, which may hold a secret."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        self._stopped_by = self._stopped_by or Blocked(crash_message(cause))
        with suppress(Exception):
            super()._handle_exception(error)
        self._exit_renderables.clear()
