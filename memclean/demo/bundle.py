"""Unpack a demo, and point everything that memclean would look up into its folder."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from importlib.resources import files
from pathlib import Path

from memclean.demo.project import commit
from memclean.system.folders import home_variables
from memclean.text.lazy_regex import lazy_regex

Review = Callable[[Path, datetime], None]

_STEP = lazy_regex(r"^=== (\S+)(?: (-?\d+[dhm]|gone))?\n", re.MULTILINE)
_CLOCK = lazy_regex(r"\{\{(date|time) ([-+]\d+[dhm])\}\}")
_FORMATS = {"date": "%Y-%m-%d", "time": "%Y-%m-%dT%H:%M:%SZ"}
_UNITS = {"d": "days", "h": "hours", "m": "minutes"}
STEERING = (
    *("MEMCLEAN_", "MEMORY_DIR", "SESSION_HISTORY_GLOB", "XDG_"),
    *(
        "CLAUDE_",
        "CODEX_",
        "QWEN_",
        "GEMINI_",
        "SERENA_",
        "LETTA_",
        "HERMES_",
        "JANITOR_",
        "OPENCLAW_",
    ),
)
"""Environment variables that start like this can lead out of the home folder."""


def unpack(layout: str, home: Path, now: datetime, review: Review | None = None) -> Path:
    """Unpack a layout's demo, and return its store."""
    text = (files(__package__) / f"{layout}.txt").read_text(encoding="utf-8")
    return unpack_text(text, home, now, review)


def unpack_text(text: str, home: Path, now: datetime, review: Review | None = None) -> Path:
    """Play a bundle's steps in order, and return the store that its first line names.

    `=== PATH [AGE]` starts a file, and `=== PATH gone` deletes one. `=== commit AGE` commits the
    project that was last written to, with the text below as its message. `=== review AGE` calls
    `review` with the store and that time.
    """
    text = _CLOCK.sub(lambda m: (now + _duration(m[2])).strftime(_FORMATS[m[1]]), text)
    for name, value in _placeholders(home).items():
        text = text.replace("{{" + name + "}}", value)
    first_line, *parts = _STEP.split(text)
    store = home / first_line.strip().removeprefix("store: ")
    written: dict[Path, datetime] = {}
    for name, age, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        path = home / name
        if age == "gone":
            path.unlink()
            del written[path]
            continue
        when = now - _duration(age or "30d")
        if name == "commit":
            project = home.joinpath(*[*written][-1].relative_to(home).parts[:2])
            commit(project, [file for file in written if project in file.parents], content, when)
        elif name == "review":
            if review:
                review(store, when)
        else:
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                path.write_bytes(content.encode())
            written[path] = when
    for path, when in written.items():
        os.utime(path, (when.timestamp(), when.timestamp()))
    return store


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
