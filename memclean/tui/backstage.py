"""The threads that keep work off the screen's own."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from textual.app import App
from textual.dom import DOMNode

from memclean.model.pace import ask_for_way, make_patient

T = TypeVar("T")

FLOW = "flow"
"""The name of the work that a key started."""
LISTING = "listing"
"""The name of work that decides what the next key acts on, such as filling a list."""
PAINT_SECONDS = 0.04
_LONGEST_KEY_SECONDS = 0.15


def latest(node: DOMNode, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Start `work`, in place of any earlier work of this name on the node."""
    started: Any = work
    # Without a description Textual takes the work's repr, which can hold a whole store.
    node.run_worker(started, name, name, description=name, exclusive=True)


def is_running(app: App[None], name: str, node: DOMNode | None = None) -> bool:
    unfinished = (worker for worker in app.workers if not worker.is_finished)
    return any(worker.group == name and worker.node is (node or app) for worker in unfinished)


class Closing(BaseException):
    """Ends a long read when the app quits. It passes through `except Exception`."""


class Backstage:
    """Work that has started is never cancelled, so a group is never cut short."""

    def __init__(self) -> None:
        self.closing = False
        self._last_key = 0.0
        self._review = ThreadPoolExecutor(1, "review", make_patient)
        self._plans = ThreadPoolExecutor(1, "plans", make_patient)
        self._views = ThreadPoolExecutor(1, "views")

    def note_key(self) -> None:
        self._last_key = time.monotonic()
        ask_for_way(_LONGEST_KEY_SECONDS)

    def note_painted(self) -> None:
        """The detail pane follows a moment after the list."""
        ask_for_way(PAINT_SECONDS / 2)

    async def lull(self, seconds: float) -> None:
        """Wait until no key has come for this long: a busy thread slows the screen's own."""
        while (left := self._last_key + seconds - time.monotonic()) > 0:
            await asyncio.sleep(left)

    async def review(self, work: Callable[[], T]) -> T:
        """Whatever audits, reads or writes: one at a time, in order."""
        return await asyncio.wrap_future(self._review.submit(work))

    async def finish(self, work: Callable[[], T]) -> T:
        """As `review`, but it is done even if the app quits before its turn."""
        return await self.review(self._review.submit(work).result)

    async def plan(self, work: Callable[[], T]) -> T:
        """Whatever only looks at a finished audit, but may take long."""
        return await asyncio.wrap_future(self._plans.submit(work))

    async def view(self, work: Callable[[], T]) -> T:
        """Whatever only looks at a finished audit, so that it need not wait for the next."""
        return await asyncio.wrap_future(self._views.submit(work))

    def close(self) -> None:
        self.closing = True
        for threads in (self._views, self._plans):
            threads.shutdown(cancel_futures=True)
        self._review.shutdown()
