"""Lock a file or a folder against other processes."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memclean.system.native import try_lock

_RETRY_SECONDS = 0.02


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
