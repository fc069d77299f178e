"""The two threads that keep work off the screen's own."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from textual.dom import DOMNode

T = TypeVar("T")


def latest(node: DOMNode, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Start `work`, in place of any earlier work of this name on the node."""
    started: Any = work
    node.run_worker(started, group=name, exclusive=True)


class Closing(BaseException):
    """Ends a long read when the app quits. It passes through `except Exception`."""


class Backstage:
    """Work that has started is never cancelled, so a group is never cut short."""

    def __init__(self) -> None:
        self.closing = False
        self._review = ThreadPoolExecutor(1, "review")
        self._views = ThreadPoolExecutor(1, "views")

    async def review(self, work: Callable[[], T]) -> T:
        """Whatever audits, reads or writes: one at a time, in order."""
        return await asyncio.wrap_future(self._review.submit(work))

    async def view(self, work: Callable[[], T]) -> T:
        """Whatever only looks at a finished audit, so that it need not wait for the next."""
        return await asyncio.wrap_future(self._views.submit(work))

    def close(self) -> None:
        self.closing = True
        for threads in (self._views, self._review):
            threads.shutdown(cancel_futures=True)
