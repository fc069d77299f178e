"""What the tabs and flows share: the open review, and ways to work on it and to speak."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from textual.app import App
from textual.signal import Signal

from memclean.model.errors import Blocked, Refused
from memclean.review.request import Request
from memclean.review.review import Review
from memclean.review.since import SavedReport
from memclean.text.wording import listed
from memclean.tui.backstage import Backstage, Closing
from memclean.tui.dialogs.dialog import Dialog
from memclean.tui.dialogs.message import Message

T = TypeVar("T")

_PROGRESS_SECONDS = 0.1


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
        self.notices: list[str] = []
        self.flash: tuple[str, str] | None = None
        """The last thing said, and its style."""
        self.activity = ""
        self.changed: Signal[bool] = Signal(app, "changed")
        """True if the audit changed, and False if only the bars did."""
        self._flows = asyncio.Lock()
        self._may_queue = False
        self._next_progress = 0.0

    @property
    def review(self) -> Review:
        if not self.reviews:
            raise Refused("no store is open yet")
        return self.reviews[-1]

    @property
    def is_idle(self) -> bool:
        return not self._flows.locked()

    def start(self, flow: Callable[[], Awaitable[object]]) -> None:
        """Run one flow at a time. A key pressed while a group is being written waits its turn."""
        if self.is_idle or self._may_queue:
            self._may_queue = False
            self.app.run_worker(self._run(flow), group="flows")

    async def ask(self, dialog: Dialog[T]) -> T | None:
        self._may_queue = False
        return await self.app.push_screen_wait(dialog)

    async def change(self, activity: str, work: Callable[[], T]) -> T:
        """Do something that may change the audit, and show the result."""
        self._may_queue = True
        self._show_activity(activity)
        try:
            return await self.backstage.review(work)
        finally:
            self.activity = ""
            self.notices = self.review.notices() if self.reviews else []
            self.changed.publish(True)

    async def look_for_changes(self) -> bool:
        review, audit = self.review, self.review.audit
        paths = await self.backstage.review(review.refresh)
        if paths:
            self.say(f"Changed on disk: {listed(paths)}. Audited again.", "warning")
        if (notices := review.notices()) != self.notices or review.audit is not audit:
            self.notices = notices
            self.changed.publish(True)
        return bool(paths)

    def say(self, message: str, style: str = "good") -> None:
        self.flash = (message[:1].upper() + message[1:] if style == "refusal" else message, style)
        self.changed.publish(False)

    def hush(self) -> None:
        if self.flash:
            self.flash = None
            self.changed.publish(False)

    def progress(self, step: str, done: int, total: int) -> None:
        """Called on the review's thread."""
        if self.backstage.closing:
            raise Closing
        if time.monotonic() >= self._next_progress:
            self._next_progress = time.monotonic() + _PROGRESS_SECONDS
            share = f" {done / total:.0%}" if total else f" {done:,}" if done else ""
            self.app.call_later(self._show_progress, step + share)

    def _show_progress(self, activity: str) -> None:
        if self.activity:
            self._show_activity(activity)

    def _show_activity(self, activity: str) -> None:
        self.activity = activity
        self.changed.publish(False)

    async def _run(self, flow: Callable[[], Awaitable[Any]]) -> None:
        async with self._flows:
            try:
                await flow()
            except Refused as refusal:
                self.say(str(refusal).rstrip(".") + ".", "refusal")
            except Blocked as error:
                await self.ask(Message.about("Blocked", str(error)))
