"""Run work without holding up the screen."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from textual.app import App
from textual.dom import DOMNode
from textual.worker import WorkerCancelled, WorkerFailed, get_current_worker

T = TypeVar("T")

ACTION = "action"
"""The name of the work that a key started."""
ADVICE = "advice"
"""The name of the wait for a second opinion, during which all keys work."""
LISTING = "listing"
"""The name of work that decides what the next key acts on, such as filling a list."""


def run_exclusive(node: DOMNode, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Start `work`, and cancel any earlier work of this name on the node."""
    started: Any = work
    # Without a description Textual takes the work's repr, which can hold a whole store.
    node.run_worker(started, name, name, description=name, exclusive=True)


def is_running(app: App[None], name: str, node: DOMNode | None = None) -> bool:
    unfinished = (worker for worker in app.workers if not worker.is_finished)
    return any(worker.group == name and worker.node is (node or app) for worker in unfinished)


async def in_thread(work: Callable[[], T]) -> T:
    """From a worker, run something that only looks at a finished audit, and return its result."""
    node = get_current_worker().node
    worker = node.run_worker(work, description="view", thread=True, exit_on_error=False)
    try:
        return await worker.wait()
    except WorkerFailed as failure:
        raise failure.error from None
    except WorkerCancelled:
        raise asyncio.CancelledError from None


class Closing(BaseException):
    """Ends a long read when the app quits. It passes through `except Exception`."""


class StoreThread:
    """Runs all that reads, audits or writes the store: one at a time, in order.

    Unlike a Textual worker, work that has started is never cancelled, so no group is cut short.
    """

    def __init__(self) -> None:
        self.is_closing = False
        self._executor = ThreadPoolExecutor(1, "store")

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._executor.submit(work))

    async def run_to_end(self, work: Callable[[], T]) -> T:
        """Run `work` even if the app quits before its turn."""
        return await self.run(self._executor.submit(work).result)

    def close(self) -> None:
        self.is_closing = True
        self._executor.shutdown()
