"""Where memclean and Claude Code keep their own files. Nothing here creates a folder."""

import os
from pathlib import Path

import platformdirs

from memclean.model.snapshot import short_digest


def state_folder() -> Path:
    return _from_environment("MEMCLEAN_STATE_DIR") or platformdirs.user_state_path("memclean")


def cache_folder() -> Path:
    return platformdirs.user_cache_path("memclean")


def transcript_cache(store: Path) -> Path:
    """Return the file that caches a store's transcripts. `store` has its links resolved."""
    return cache_folder() / "transcripts" / f"{short_digest(str(store))}.json"


def config_folder() -> Path:
    return platformdirs.user_config_path("memclean")


def claude_folder() -> Path:
    return _from_environment("CLAUDE_CONFIG_DIR") or Path.home() / ".claude"


def _from_environment(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None
