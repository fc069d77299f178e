"""Where memclean and Claude Code keep their files, and where not to look. Creates no folder."""

import os
import re
import sys
from pathlib import Path

import platformdirs

from memclean.model.snapshot import short_digest

_FOLDERS = platformdirs.PlatformDirs("memclean", appauthor=False)
_MANAGED_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}


def state_folder() -> Path:
    return _from_environment("MEMCLEAN_STATE_DIR") or _FOLDERS.user_state_path


def cache_folder() -> Path:
    return _FOLDERS.user_cache_path


def transcript_cache(store: Path) -> Path:
    """Return the file that caches a store's transcripts. `store` has its links resolved."""
    return cache_folder() / "transcripts" / f"{short_digest(str(store))}.json"


def project_cache(store: Path) -> Path:
    """Return the file that caches the git history of a store's project."""
    return cache_folder() / "projects" / f"{short_digest(str(store))}.json"


def config_folder() -> Path:
    return _FOLDERS.user_config_path


def claude_folder() -> Path:
    return _from_environment("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"


def managed_folder() -> Path:
    """Return the folder of Claude Code's managed settings."""
    usual = _MANAGED_FOLDERS.get(sys.platform, "/etc/claude-code")
    return _from_environment("MEMCLEAN_MANAGED_DIR") or Path(usual)


def home_variables(home: Path) -> dict[str, str]:
    """Return the variables that move the home folder, and on Windows the folders within it."""
    roaming, local = str(home / "AppData/Roaming"), str(home / "AppData/Local")
    return {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "APPDATA": roaming,
        "LOCALAPPDATA": local,
        "MEMCLEAN_MANAGED_DIR": str(home / "managed"),
        # platformdirs asks Windows itself, unless told otherwise by these.
        "WIN_PD_OVERRIDE_APPDATA": roaming,
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": local,
    }


def _from_environment(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None


def is_on_another_share(path: str | Path, start: Path) -> bool:
    """Tell a UNC or device path that leaves the share or drive of `start`.

    Even a `stat` of one signs the user in to the host that it names, so no text may lead there.
    """
    is_share = sys.platform == "win32" and re.match(r"[\\/][\\/?]", os.fspath(path)) is not None
    return is_share and not Path(path).is_relative_to(start.anchor)
