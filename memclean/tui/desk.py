"""What the tabs and flows share: the open review, and ways to work on it and to speak."""

import os
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from textual.app import App
from textual.signal import Signal

from memclean.audit.run import Audit
from memclean.model.errors import Blocked, Refused
from memclean.model.pace import ask_for_way, give_way
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.review.since import SavedReport
from memclean.text.wording import listed
from memclean.tui.backstage import FLOW, PAINT_SECONDS, Backstage, Closing, is_running, latest
from memclean.tui.curtain import Curtain
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.message import Message
from memclean.tui.typeahead import Typeahead
from memclean.tui.views.rows import sentence
from memclean.tui.views.status import Status, status_of

T = TypeVar("T")

_PROGRESS_SECONDS = 0.1
_MANY_FILES = 300


class Desk:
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
        self.backstage = Backstage()
        self.reviews: list[Review] = []
        """Every store opened so far; the current one is last."""
        self.early: Audit | None = None
        """The first findings of a store that is still being audited."""
        self.curtain = Curtain(app)
        self.status = Status()
        self.flash: tuple[str, str] | None = None
        """The last thing said, and its style."""
        self.typeahead = Typeahead(app, lambda: bool(self.activity), self.backstage.note_painted)
        self.changed: Signal[bool] = Signal(app, "changed")
        """True if the audit changed, and False if only the bars did."""
        self._activities: list[str] = []
        self._progress = ""
        self._flow_changed_something = False
        self._next_progress = 0.0

    @property
    def review(self) -> Review:
        if not self.reviews:
            raise Refused("no store is open yet")
        return self.reviews[-1]

    @property
    def is_idle(self) -> bool:
        return not is_running(self.app, FLOW)

    @property
    def activity(self) -> str:
        """What the person is waiting for."""
        return (self._progress or self._activities[0]) if self._activities else ""

    def start(self, flow: Callable[[], Awaitable[object]]) -> None:
        """Run one flow at a time. Keys wait their turn; a click meanwhile does nothing."""
        if self.is_idle:
            self._flow_changed_something = False
            latest(self.app, FLOW, partial(self._run, flow))

    async def ask(self, dialog: Dialog[T]) -> T | None:
        # A question that follows a change could not be foreseen, so no early `y` answers it.
        if self._flow_changed_something:
            self._flow_changed_something = False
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
                give_way()
                return work()
            finally:
                self.status = status_of(self.review) if self.reviews else Status()

        self._flow_changed_something = True
        with self.busy(activity):
            try:
                return await self.backstage.finish(work_and_sum_up)
            finally:
                self.changed.publish(True)

    async def look_for_changes(self) -> bool:
        def refresh() -> tuple[list[str], bool]:
            review, audit, notices = self.review, self.review.audit, self.status.notices
            paths = review.refresh()
            self.status = status_of(review)
            return paths, review.audit is not audit or self.status.notices != notices

        paths, differs = await self.backstage.review(refresh)
        if paths:
            self.say(f"Changed on disk: {listed(paths)}. Audited again.", "warning")
        if differs:
            self.changed.publish(True)
        return bool(paths)

    def say(self, message: str, style: str = "good") -> None:
        self.flash = (message, style)
        self.changed.publish(False)

    def refuse(self, refusal: Refused) -> None:
        self.typeahead.forget()
        self.say(sentence(str(refusal)), "warning")

    def hush(self) -> None:
        if self.flash:
            self.flash = None
            self.changed.publish(False)

    def progress(self, step: str, done: int, total: int) -> None:
        """Called on the review's thread."""
        if self.backstage.closing:
            raise Closing
        if total > _MANY_FILES and not done:
            self.app.call_later(self.curtain.lift)
        if time.monotonic() >= self._next_progress:
            self._next_progress = time.monotonic() + _PROGRESS_SECONDS
            share = f" {done / total:.0%}" if total else f" {done:,}" if done else ""
            self.app.call_later(self._show_progress, step + share)

    def show_early(self, audit: Audit) -> None:
        """Called on the review's thread, which then waits for the paint."""
        self.early = audit
        self.app.call_later(self.changed.publish, False)
        ask_for_way(PAINT_SECONDS)
        give_way()

    def _show_progress(self, progress: str) -> None:
        if self._activities:
            self._progress = progress
            self.changed.publish(False)

    async def _run(self, flow: Callable[[], Awaitable[object]]) -> None:
        try:
            await flow()
        except Refused as refusal:
            self.refuse(refusal)
        except Blocked as error:
            self.typeahead.forget()
            await self.ask(Message.about("Blocked", str(error)))
