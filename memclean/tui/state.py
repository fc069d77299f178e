"""What the tabs and actions share: the open store, the work under way and the last message."""

import os
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from textual.app import App
from textual.signal import Signal

from memclean.model.errors import Blocked, Refused
from memclean.store.document import Document
from memclean.text.wording import listed
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.message import Message
from memclean.tui.typeahead import Typeahead
from memclean.tui.views.rows import sentence
from memclean.tui.views.status import Status, status_of
from memclean.tui.workers import ACTION, Closing, StoreThread, is_running, run_exclusive
from memclean.workflow.promotion import Promotion
from memclean.workflow.request import Request
from memclean.workflow.since import SavedReport
from memclean.workflow.workflow import Workflow

T = TypeVar("T")

_PROGRESS_SECONDS = 0.1


class AppState:
    def __init__(
        self,
        app: App[None],
        request: Request,
        saved: SavedReport | None,
        editor_environment: Mapping[str, str] | None,
    ) -> None:
        self.app = app
        self.request = request
        self.saved = saved
        self.editor_environment = dict(editor_environment or os.environ)
        self.thread = StoreThread()
        self.workflows: list[Workflow] = []
        """Every store opened so far; the current one is last."""
        self.promotions: dict[Document, Promotion] = {}
        """The last one that was started for each note."""
        self.awaited: set[Promotion] = set()
        """Those whose rule has not been seen in its file yet."""
        self.status = Status()
        self.flash: tuple[str, str] | None = None
        """The last thing said, and its style."""
        self.background = ""
        """What is under way that the person need not wait for."""
        self.typeahead = Typeahead(app, lambda: bool(self.activity))
        self.changed: Signal[bool] = Signal(app, "changed")
        """True if the audit changed, and False if only the bars did."""
        self._activities: list[str] = []
        self._progress = ""
        self._action_changed_something = False
        self._next_progress = 0.0

    @property
    def workflow(self) -> Workflow:
        if not self.workflows:
            raise Refused("no store is open yet")
        return self.workflows[-1]

    @property
    def is_idle(self) -> bool:
        return not is_running(self.app, ACTION)

    @property
    def activity(self) -> str:
        """What the person is waiting for."""
        return (self._progress or self._activities[0]) if self._activities else ""

    def start(self, action: Callable[[], Awaitable[object]]) -> None:
        """Run one action at a time. Keys wait their turn; a click meanwhile does nothing."""
        if self.is_idle:
            self._action_changed_something = False
            run_exclusive(self.app, ACTION, partial(self._run, action))

    async def ask(self, dialog: Dialog[T]) -> T | None:
        # A question that follows a change could not be foreseen, so no early `y` answers it.
        if self._action_changed_something:
            self._action_changed_something = False
            self.typeahead.forget()
        return await self.app.push_screen_wait(dialog)

    @contextmanager
    def busy(self, activity: str) -> Iterator[None]:
        self._activities.append(activity)
        self.changed.publish(False)
        try:
            yield
        finally:
            self._activities.remove(activity)
            self._progress = ""
            self.changed.publish(False)

    async def change(self, activity: str, work: Callable[[], T]) -> T:
        """Do something that may change the audit, and show the result."""

        def work_and_sum_up() -> T:
            try:
                return work()
            finally:
                self.status = status_of(self.workflow) if self.workflows else Status()

        self._action_changed_something = True
        with self.busy(activity):
            try:
                return await self.thread.run_to_end(work_and_sum_up)
            finally:
                self.changed.publish(True)

    async def look_for_changes(self) -> bool:
        def refresh() -> tuple[list[str], bool]:
            workflow, audit, notices = self.workflow, self.workflow.audit, self.status.notices
            paths = workflow.refresh()
            self.status = status_of(workflow)
            return paths, workflow.audit is not audit or self.status.notices != notices

        paths, differs = await self.thread.run(refresh)
        if paths:
            self.say(f"Changed on disk: {listed(paths)}. Audited again.", "warning")
        if differs:
            self.changed.publish(True)
        return bool(paths)

    async def look_beyond_the_store(self) -> bool:
        """Read the project and the transcripts again, which is too slow to do unasked."""

        def refresh() -> bool:
            differs = self.workflow.refresh_evidence()
            self.status = status_of(self.workflow)
            return differs

        if differs := await self.thread.run(refresh):
            self.changed.publish(True)
        return differs

    def say(self, message: str, style: str = "good") -> None:
        self.flash = (message, style)
        self.changed.publish(False)

    def refuse(self, refusal: Refused) -> None:
        self.typeahead.forget()
        self.say(sentence(str(refusal)), "warning")

    def clear_message(self) -> None:
        if self.flash:
            self.flash = None
            self.changed.publish(False)

    def progress(self, step: str, done: int, total: int) -> None:
        """Show how far the store's thread has come, and stop it if the app is closing."""
        if self.thread.is_closing:
            raise Closing
        if time.monotonic() >= self._next_progress:
            self._next_progress = time.monotonic() + _PROGRESS_SECONDS
            share = f" {done / total:.0%}" if total else f" {done:,}" if done else ""
            self.app.call_later(self._show_progress, step + share)

    def _show_progress(self, progress: str) -> None:
        if self._activities:
            self._progress = progress
            self.changed.publish(False)

    async def _run(self, action: Callable[[], Awaitable[object]]) -> None:
        try:
            await action()
        except Refused as refusal:
            self.refuse(refusal)
        except Blocked as error:
            self.typeahead.forget()
            await self.ask(Message.about("Blocked", str(error)))
