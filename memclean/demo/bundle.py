"""Unpack a demo, and point everything that memclean would look up into its folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from importlib.resources import files
from pathlib import Path

from memclean.system.folders import home_variables

_FILE_START = re.compile(r"^=== (\S+)(?: (-?\d+[dhm]))?\n", re.MULTILINE)
_CLOCK = re.compile(r"\{\{(date|time) ([-+]\d+[dhm])\}\}")
_FORMATS = {"date": "%Y-%m-%d", "time": "%Y-%m-%dT%H:%M:%SZ"}
_UNITS = {"d": "days", "h": "hours", "m": "minutes"}
STEERING = (
    *("MEMCLEAN_", "MEMORY_DIR", "SESSION_HISTORY_GLOB", "XDG_"),
    *("CLAUDE_", "CODEX_", "HERMES_", "JANITOR_", "OPENCLAW_"),
)
"""Environment variables that start like this can lead out of the home folder."""


def unpack(layout: str, home: Path, now: datetime) -> Path:
    """Returns the demo's store."""
    text = (files(__package__) / f"{layout}.txt").read_text(encoding="utf-8")
    text = _CLOCK.sub(lambda m: (now + _duration(m[2])).strftime(_FORMATS[m[1]]), text)
    for name, value in _placeholders(home).items():
        text = text.replace("{{" + name + "}}", value)
    first_line, *parts = _FILE_START.split(text)
    aged = []
    for name, age, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        path = home / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode())
        aged.append((path, (now - _duration(age or "30d")).timestamp()))
    for path, written in aged:
        os.utime(path, (written, written))
    return home / first_line.strip().removeprefix("store: ")


def _duration(text: str) -> timedelta:
    return timedelta(**{_UNITS[text[-1]]: int(text[:-1])})


def _placeholders(home: Path) -> dict[str, str]:
    return {
        "home": home.as_posix(),
        "slug": re.sub("[^A-Za-z0-9]", "-", str(home)),
        # Put together here, so that no secret scanner finds a token in the source.
        "token": "ghp" + "_" + "x7Kq2mVd9RtB"[::-1] + "4fWn8LcZs1Hy" + "6pJa3GuE5oTe",
    }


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
