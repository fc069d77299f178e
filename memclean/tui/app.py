"""The terminal app: opens a store, shows the tabs, and watches the disk for changes."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen
from textual.theme import Theme
from textual.worker import WorkerFailed

from memclean.model.errors import Blocked, NoStore
from memclean.sources.discovery.inventory import all_stores
from memclean.system.locks import signals_deferred
from memclean.system.native import on_signals_to_end
from memclean.text.shown import crash_message
from memclean.tui.actions import advise, open_store
from memclean.tui.actions.promote import look_for_arrivals
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.topic import TopicScreen
from memclean.tui.keymap import read_keymap
from memclean.tui.keys import KEYS, PALETTE, REMAPPED, TABS
from memclean.tui.state import AppState
from memclean.tui.tabs.changes import ChangesTab
from memclean.tui.tabs.findings import FindingsTab
from memclean.tui.tabs.history import HistoryTab
from memclean.tui.tabs.index import IndexTab
from memclean.tui.tabs.notes import NotesTab
from memclean.tui.tabs.review import ReviewTab
from memclean.tui.tabs.stores import StoresTab
from memclean.tui.tabs.tab import Tab
from memclean.tui.themes import DARK, LIGHT, preferred_theme, styles_of
from memclean.tui.workers import run_exclusive
from memclean.workflow.request import Request
from memclean.workflow.since import SavedReport
from memclean.workflow.workflow import Workflow

WATCH = "watch"
"""The name of the work that looks for outside changes. It never ends."""
_WATCH_SECONDS = 1.5


class Memclean(App[None]):
    CSS_PATH = "memclean.tcss"
    TITLE = "memclean"
    DEFAULT_MODE = "findings"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "roomy")]  # noqa: RUF012

    def __init__(
        self,
        request: Request,
        saved: SavedReport | None = None,
        editor_environment: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        REMAPPED.clear()
        REMAPPED.update(read_keymap())
        self.state = AppState(self, request, saved, editor_environment)
        self._stopped_by: Blocked | None = None
        for tab in (FindingsTab, IndexTab, ReviewTab, NotesTab, HistoryTab, StoresTab, ChangesTab):
            self.add_mode(tab.NAME, partial(tab, self.state))
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self._use(preferred_theme())

    def run_until_quit(self) -> list[Workflow]:
        try:
            self.run()
        finally:
            with signals_deferred():
                self.state.thread.close()
        return self.final_workflows()

    def final_workflows(self) -> list[Workflow]:
        """Return the reviews to sum up. Raises `Blocked` if no store could be opened."""
        if self.state.workflows and not self._stopped_by:
            try:
                self.state.workflow.refresh()
            except Blocked as error:
                self._stopped_by = error
        if self._stopped_by and not self.state.workflows:
            raise self._stopped_by
        if self._stopped_by:
            self.state.workflow.stop(self._stopped_by)
        return self.state.workflows

    def on_load(self) -> None:
        # From Python 3.12, Textual starts tasks eagerly: work would begin before its screen is up.
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        self.set_keymap(REMAPPED)
        if not self.is_headless:
            on_signals_to_end(self.exit, self.state.thread.close)
        self.state.start(self._begin)
        run_exclusive(self, WATCH, self._watch)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.state.typeahead.add(event, self._deliver)
        else:
            await super().on_event(event)

    async def action_quit(self) -> None:
        """Quit, or only leave a dialog, which may hold text that is not saved."""
        if isinstance(self.screen, Dialog):
            self.screen.action_leave()
            return
        if self.state.activity and not self.state.workflows and self.current_mode != "stores":
            self._stopped_by = Blocked("You quit before the audit was done. Nothing was changed.")
        self.exit()

    async def action_open_tab(self, name: str) -> None:
        if isinstance(self.screen, Tab):
            await self.switch_mode(name)
        if isinstance(self.screen, Tab):
            self.screen.enter()

    def action_toggle_look(self) -> None:
        self.console.pop_theme()
        self._use(LIGHT if self.current_theme.dark else DARK)

    def action_command_palette(self) -> None:
        if isinstance(self.screen, Tab | TopicScreen):
            super().action_command_palette()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """List the screen's keys as the commands of the palette."""
        on_tab = (*KEYS[TABS[self.current_mode]], *KEYS["Every tab"])
        for key in KEYS["Topic"] if isinstance(screen, TopicScreen) else on_tab:
            if key is not PALETTE:
                run = partial(screen.run_action, key.action)
                yield SystemCommand(key.help, " ".join(key.names), run)

    def action_reread(self) -> None:
        async def reread() -> None:
            if await self.state.look_for_changes():
                return
            if await self.state.look_beyond_the_store():
                self.state.say("The project or its transcripts changed. Audited again.", "warning")
            else:
                self.state.say("Nothing changed on disk.", "quiet")

        self.state.start(reread)

    async def _deliver(self, event: events.Event) -> None:
        self.state.clear_message()
        await super().on_event(event)

    def _use(self, theme: Theme) -> None:
        self.console.push_theme(styles_of(theme))
        self.theme = theme.name

    async def _begin(self) -> None:
        try:
            await open_store.open_store(self.state, self.state.request)
        except Blocked as error:
            others = await self.state.thread.run(all_stores)
            if isinstance(error, NoStore) and others:
                await self.action_open_tab("stores")
                self.state.say("This folder has no store of its own. Pick one.", "warning")
                return
            self._stopped_by = error
        if self._stopped_by or self.state.workflow.failure:
            self.exit()
        elif self.state.saved:
            await open_store.show_since(self.state)
        elif self.current_mode == self.DEFAULT_MODE:
            await open_store.show_changes(self.state)
            advise.offer_advisor(self.state)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if self.state.workflows and self.state.is_idle:
                try:
                    await self.state.look_for_changes()
                    await look_for_arrivals(self.state)
                except Blocked as error:
                    self.state.say(str(error), "critical")

    def _handle_exception(self, error: Exception) -> None:
        """Exit without Textual's crash screen, whose local variables may hold a secret."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        self._stopped_by = self._stopped_by or Blocked(crash_message(cause))
        with suppress(Exception):
            super()._handle_exception(error)
        self._exit_renderables.clear()
