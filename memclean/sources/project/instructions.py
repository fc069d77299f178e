"""The instruction files that Claude Code loads at the start of every conversation."""

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice
from pathlib import Path

from memclean.model.project import Instructions
from memclean.sources.discovery.claude_settings import settings_files
from memclean.sources.small_files import MOST_BYTES, json_object, small_text
from memclean.system.folders import claude_folder, is_on_another_share, managed_folder
from memclean.text.frontmatter.header import read_header
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import blanked, code_spans
from memclean.text.quotable import quotable_text
from memclean.text.secrets import find_secrets
from memclean.text.shown import remember_secrets

_CLAUDE_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_IMPORT = lazy_regex(r"@(?<![^\s(]@)((?:\\ |[^\s)]){1,500}+)")
_MOST_HOPS = 4
_MOST_FILES = 500


def read_instructions(
    root: Path, store_root: Path, is_shared: bool = False, files: Iterable[Path] | None = None
) -> tuple[Instructions, ...]:
    """The files in loading order, less the store's own: a note is no copy of itself.

    For a store that all projects share, only the files that every project loads.
    `files` are those of another agent, which loads them instead of Claude Code's.
    """
    excluded = _excluded_globs(root) if files is None else []
    loaded: dict[str, Instructions] = {}

    def load(path: Path, hops: int) -> None:
        real = os.path.realpath(path)
        if real in loaded or len(loaded) >= _MOST_FILES or Path(real).is_relative_to(store_root):
            return
        if any(fnmatchcase(path.as_posix(), glob) for glob in excluded):
            return
        if (text := text_of(path)) is None:
            return
        loaded[real] = as_instructions(text, path, root, store_root)
        for target in _imports(loaded[real].text) if hops < _MOST_HOPS else ():
            imported = Path(os.path.normpath(path.parent / os.path.expanduser(target)))
            if not is_on_another_share(imported, path):
                load(imported, hops + 1)

    if files is None:
        files = [*_user_files(), *(() if is_shared else _project_files(root))]
    elif is_shared:
        files = [path for path in files if not path.is_relative_to(root)]
    for path in files:
        load(path, 0)
    return tuple(loaded.values())


def _user_files() -> Iterator[Path]:
    yield managed_folder() / "CLAUDE.md"
    yield claude_folder() / "CLAUDE.md"
    yield from _rules_in(claude_folder() / "rules")


def _project_files(root: Path) -> Iterator[Path]:
    folders = [*reversed(root.parents), root]
    # ~/.claude/CLAUDE.md is the user's, not that of a project below the home folder.
    users = Path.home() / ".claude/CLAUDE.md"
    named = (folder / name for folder in folders for name in _CLAUDE_NAMES)
    present = [path for path in named if path != users and os.path.isfile(path)]
    yield from present or (folder / "AGENTS.md" for folder in folders)
    yield from _rules_in(root / ".claude/rules")


def _rules_in(folder: Path) -> list[Path]:
    return [path for path in markdown_in(folder) if not _is_scoped(path)]


def markdown_in(folder: Path) -> list[Path]:
    """The Markdown files at any depth. Links are followed, so the walk is bounded."""
    walk = islice(os.walk(folder, followlinks=True), _MOST_FILES)
    paths = (Path(parent, name) for parent, _, names in walk for name in names)
    return sorted(path for path in paths if path.suffix == ".md")


def _is_scoped(rule: Path) -> bool:
    """A rule with `paths:` loads only while a matching file is open."""
    header = read_header(small_text(rule) or "")
    return header is not None and header.field("paths") is not None


def text_of(path: Path) -> str | None:
    """An instruction file's text, or None if the agent would not load it."""
    try:
        text = small_text(path) if path.stat().st_size <= MOST_BYTES else None
    except (OSError, ValueError):
        return None
    return None if text is None or "\0" in text else text


@lru_cache(maxsize=2 * _MOST_FILES)
def as_instructions(text: str, path: Path, root: Path, store_root: Path) -> Instructions:
    """Comments are blanked rather than cut, so that line numbers hold."""
    source, text = text, quotable_text(text)
    secrets = find_secrets(source) if text != source else []
    # A note or a commit may repeat one with no label.
    remember_secrets(source[secret.start : secret.end] for secret in secrets)
    on_one_drive = path.drive == store_root.drive
    return Instructions(
        _shown(path, root),
        blanked(text, [span for span in code_spans(text) if span.kind == "comment"]),
        Path(os.path.relpath(path, store_root) if on_one_drive else path).as_posix(),
        tuple((secret.start, secret.kind) for secret in secrets if secret.is_proved),
    )


def _imports(text: str) -> list[str]:
    targets = _IMPORT.findall(blanked(text, code_spans(text)))
    return [target.replace("\\ ", " ").rstrip(".,;:") for target in targets[:_MOST_FILES]]


def _excluded_globs(root: Path) -> list[str]:
    lists = (json_object(small_text(path)).get("claudeMdExcludes") for path in settings_files(root))
    globs = [glob for globs in lists if isinstance(globs, list) for glob in globs]
    return [glob for glob in globs if isinstance(glob, str)]


def _shown(path: Path, root: Path) -> str:
    for base, prefix in ((root, ""), (Path.home(), "~/")):
        if path.is_relative_to(base):
            return prefix + path.relative_to(base).as_posix()
    return path.as_posix()
