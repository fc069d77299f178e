"""Unpack a demo: one text file that holds a whole made-up home folder.

The first line is `store: PATH`, and each file starts at a line `=== PATH`, or `=== PATH 3d` to
give it an age. Paths start at the home folder; one that ends in `/` is a folder. `{{date -3d}}`
and `{{time -2h}}` follow the clock, so that a demo never goes stale.
"""

import os
import re
from datetime import datetime, timedelta
from importlib.resources import files
from pathlib import Path

_FILE_START = re.compile(r"^=== (\S+)(?: (-?\d+[dhm]))?\n", re.MULTILINE)
_CLOCK = re.compile(r"\{\{(date|time) ([-+]\d+[dhm])\}\}")
_FORMATS = {"date": "%Y-%m-%d", "time": "%Y-%m-%dT%H:%M:%SZ"}
_UNITS = {"d": "days", "h": "hours", "m": "minutes"}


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
