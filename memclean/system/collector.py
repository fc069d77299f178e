"""Keep Python's garbage collector from walking a large store's objects over and over."""

import atexit
import gc

# Counted in collections of the middle generation.
_DUE, _BACKSTOP = 30, 300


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
    gc.set_threshold(5_000, 3, _BACKSTOP)


def collect_if_due() -> None:
    """A whole collection can take half a second, so it is for when nobody is typing."""
    if gc.get_count()[2] >= _DUE:
        gc.collect()
