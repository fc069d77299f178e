"""Find a store's transcripts."""

import glob
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from memclean.sources.small_files import names_in
from memclean.sources.transcripts.directories import WorkingDirectories
from memclean.sources.transcripts.lines import open_lines, record_in
from memclean.sources.transcripts.records import text_at
from memclean.system.folders import claude_folder

_LINES_TO_FIRST_DIRECTORY = 100


def transcripts_of(directories: WorkingDirectories) -> list[str]:
    paths = [path for folder in directories.own_folders() for path in _in_project_folder(folder)]
    for folder in directories.possible_folders():
        paths += (p for p in _in_project_folder(folder) if directories.holds(_directory_of(p)))
    history = claude_folder() / "history.jsonl"
    return [*paths, str(history)] if os.path.lexists(history) else paths


def transcripts_matching(pattern: str) -> list[str]:
    """The transcripts that a glob names.

    A pattern may start with `~` and hold `**`. A folder stands for the transcripts in it.
    """
    pattern = os.path.abspath(os.path.expanduser(pattern))
    # Brackets are likelier part of a folder's name than a character class.
    matches = _matches(pattern.replace("[", "[[]")) or _matches(pattern)
    files = [path for path in matches if not os.path.isdir(path)]
    if not files:
        return [path for folder in matches for path in _below(folder)]
    return list(filter(_is_jsonl, files)) or files


def _matches(pattern: str) -> list[str]:
    return (
        [] if "\0" in pattern else sorted(glob.glob(pattern, recursive=True, include_hidden=True))
    )


def _in_project_folder(folder: Path) -> Iterator[str]:
    for name in names_in(folder):
        path = os.path.join(folder, name)
        yield from [path] if _is_jsonl(name) else _below(os.path.join(path, "subagents"))


def _below(folder: str) -> Iterable[str]:
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(filter(_is_jsonl, paths))


def _is_jsonl(name: str) -> bool:
    return name.lower().endswith(".jsonl")


def _directory_of(transcript: str) -> str:
    """The folder in which a transcript's conversation began."""
    try:
        with open_lines(transcript) as lines:
            records = map(record_in, islice(lines, _LINES_TO_FIRST_DIRECTORY))
            return next(filter(None, (text_at(record, "cwd") for record in records)), "")
    except OSError:
        return ""
