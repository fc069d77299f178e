"""How Claude Code names a project's folder after its path."""

import re
import unicodedata
from pathlib import Path

from memclean.sources.small_files import names_in
from memclean.system.folders import claude_folder

_LONGEST = 200
_FOLDED = re.compile("[^A-Za-z0-9]")


def slug_of(path: str | Path) -> str:
    return _FOLDED.sub("-", unicodedata.normalize("NFC", str(path)))


def project_folders(path: Path) -> list[Path]:
    """The folders under `projects/` that Claude Code would use for this path today."""
    projects = claude_folder() / "projects"
    # JavaScript counts an emoji as two characters, and the Python SDK as one.
    doubled = "".join("--" if ord(character) > 0xFFFF else character for character in str(path))
    slugs = list(dict.fromkeys([slug_of(doubled), slug_of(path)]))
    if len(slugs[0]) <= _LONGEST:
        return [projects / slug for slug in slugs if (projects / slug).is_dir()]
    # A long slug ends in a hash that differs between releases, so only its start is certain.
    starts = tuple(slug[:_LONGEST] + "-" if len(slug) > _LONGEST else slug for slug in slugs)
    return [projects / name for name in names_in(projects) if name.startswith(starts)]
