"""Keep Python's garbage collector from walking a large store's objects over and over."""

import atexit
import gc


def collect_seldom() -> None:
    """For a whole process: nearly all that an audit builds stays in use until the end."""
    gc.set_threshold(100_000, 100)
    atexit.register(gc.freeze)


def keep_for_good() -> None:
    """Never look again at what is alive now, so that later collections are too brief to notice."""
    gc.freeze()
    gc.set_threshold(10_000, 5)
