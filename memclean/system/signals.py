"""Let a write finish before a signal ends the process."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has no SIGHUP, and only Windows has SIGBREAK.
_ENDING = [one for one in signal.Signals if one.name in ("SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK")]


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
