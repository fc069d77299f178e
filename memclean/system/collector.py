"""Keep Python's garbage collector from walking a large store's objects over and over."""

import atexit
import gc


def collect_seldom() -> None:
    """For a whole process: nearly all that an audit builds stays in use until the end."""
    gc.set_threshold(500_000, 100)
    atexit.register(gc.freeze)


def collect_briefly() -> None:
    """While a screen is up and a store loads: only what is new, and little at a time."""
    gc.freeze()
    gc.set_threshold(10_000, 1_000_000)


def keep_for_good() -> None:
    """Never look again at what is alive now, so that later collections are too brief to notice."""
    gc.freeze()
    gc.set_threshold(10_000, 5)
