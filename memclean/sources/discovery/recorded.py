"""The project paths that Claude Code's own files record."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from memclean.sources.slug import is_slug_of, slug_of
from memclean.sources.small_files import json_object, names_in, small_text
from memclean.system.folders import claude_folder
from memclean.text.lazy_regex import lazy_regex

_PATH_FIELD = lazy_regex(r'"(?:cwd|project)"\s*:\s*("(?:[^"\\\n]|\\.){1,4096}+")')
_TRANSCRIPTS_TRIED = 5
_TRANSCRIPT_START = 256 * 1024


def recorded_project(folder: Path) -> Path | None:
    """The path behind a folder under `projects/`. A slug cannot be reversed, only matched."""
    return next((p for p in _recorded_paths(folder) if is_slug_of(slug_of(folder.name), p)), None)


def known_projects() -> list[Path]:
    # With CLAUDE_CONFIG_DIR, the file moves from the home folder into that folder.
    for file in (claude_folder() / ".claude.json", Path.home() / ".claude.json"):
        if isinstance(projects := json_object(small_text(file)).get("projects"), dict):
            return [Path(path) for path in projects if os.path.isabs(path) and "\0" not in path]
    return []


def prompted_projects() -> list[Path]:
    """The folders in which prompts were typed. These stay on record when transcripts expire."""
    paths = _paths_in(small_text(claude_folder() / "history.jsonl"))
    return [path for path in paths if path.is_absolute()]


def _recorded_paths(folder: Path) -> Iterator[Path]:
    transcripts = [name for name in names_in(folder) if name.endswith(".jsonl")]
    for name in transcripts[:_TRANSCRIPTS_TRIED]:
        yield from _paths_in(small_text(folder / name, _TRANSCRIPT_START))
    yield from known_projects()
    yield from prompted_projects()


def _paths_in(text: str | None) -> Iterator[Path]:
    for quoted in dict.fromkeys(_PATH_FIELD.findall(text or "")):
        with suppress(ValueError):
            if "\0" not in (path := json.loads(quoted)):
                yield Path(path)
