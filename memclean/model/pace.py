"""Let a key go first. Python runs one thread at a time, so a busy one slows the screen's own."""

import threading
import time

_NAP_SECONDS = 0.005

_patient = threading.local()
_resume_at = 0.0


def make_patient() -> None:
    """From now on, the calling thread waits in `give_way`."""
    _patient.waits = True


def ask_for_way(seconds: float) -> None:
    """In place of any earlier request."""
    global _resume_at
    _resume_at = time.monotonic() + seconds


def give_way() -> None:
    """For loops that can run long. It costs next to nothing where there is no screen."""
    while _resume_at and (left := _resume_at - time.monotonic()) > 0:
        if not getattr(_patient, "waits", False):
            return
        time.sleep(min(left, _NAP_SECONDS))
