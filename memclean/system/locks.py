"""Shield a write: from other processes with a lock, and from signals until it is done."""

import errno
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memclean.system.native import try_lock

_RETRY_SECONDS = 0.02
# Windows has no SIGHUP, and only Windows has SIGBREAK.
_ENDING = [one for one in signal.Signals if one.name in ("SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK")]


@contextmanager
def locked(path: Path, wait_seconds: float, create: bool = False) -> Iterator[None]:
    """Hold a lock that ends with the process. Raises `TimeoutError` if it stays taken."""
    deadline = time.monotonic() + wait_seconds
    while True:
        with try_lock(path, create) as is_ours:
            if is_ours:
                yield
                return
        if time.monotonic() >= deadline:
            raise TimeoutError(errno.ETIMEDOUT, "Locked by another program", str(path))
        time.sleep(_RETRY_SECONDS)


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Make Ctrl-C, a closed terminal and `kill` wait until the block ends, on the main thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda arrived, _frame: received.append(arrived))
        for number in _ENDING
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for arrived in received:
            signal.raise_signal(arrived)
