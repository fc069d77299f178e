"""Point everything that memclean would look up into one folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memclean.system.folders import home_variables

STEERING = (
    *("MEMCLEAN_", "MEMORY_DIR", "SESSION_HISTORY_GLOB", "XDG_"),
    *("CLAUDE_", "CODEX_", "HERMES_", "JANITOR_", "OPENCLAW_"),
)
"""Environment variables that start like this can lead out of the home folder."""


@contextmanager
def living_in(folder: Path) -> Iterator[Path]:
    home = folder.resolve()
    before = dict(os.environ)
    for name in before:
        if name.startswith(STEERING) and name != "MEMCLEAN_THEME":
            del os.environ[name]
    os.environ.update(home_variables(home), MEMCLEAN_STATE_DIR=str(home / ".state"))
    try:
        yield home
    finally:
        os.environ.clear()
        os.environ.update(before)
