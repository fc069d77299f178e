"""How Claude Code names a project's folder after its path."""

import os
import unicodedata
from pathlib import Path

from memclean.sources.small_files import names_in
from memclean.system.folders import claude_folder
from memclean.text.lazy_regex import lazy_regex

LONGEST = 200
_FOLDED = lazy_regex("[^A-Za-z0-9]")


def slug_of(path: str | Path) -> str:
    """The name that Claude Code gives a project's folder under `projects/`."""
    return _FOLDED.sub("-", unicodedata.normalize("NFC", str(path)))


def comparable_slug(path: str | Path) -> str:
    """Return the slug in one letter case on Windows, where `c:` and `C:` are one drive."""
    return os.path.normcase(slug_of(path))


def is_slug_of(name: str, path: Path) -> bool:
    return _matches(name, slugs_of(path))


def all_project_folders() -> list[Path]:
    projects = claude_folder() / "projects"
    return [projects / name for name in names_in(projects)]


def project_folders(path: Path) -> list[Path]:
    """The folders under `projects/` that Claude Code would use for this path today."""
    projects, slugs = claude_folder() / "projects", slugs_of(path)
    return [projects / name for name in names_in(projects) if _matches(name, slugs)]


def slugs_of(path: Path) -> set[str]:
    # JavaScript counts an emoji as two characters, and the Python SDK as one.
    doubled = "".join("--" if ord(character) > 0xFFFF else character for character in str(path))
    return {comparable_slug(path), comparable_slug(doubled)}


def _matches(name: str, slugs: set[str]) -> bool:
    name = os.path.normcase(name)
    # A long slug ends in a hash that differs between releases, so only its start is certain.
    starts = tuple(slug[:LONGEST] + "-" for slug in slugs if len(slug) > LONGEST)
    return name in slugs or name.startswith(starts)
