"""Where a store lies, and what belongs to it."""

from pathlib import Path

from msgspec import Struct


class Location(Struct, frozen=True):
    root: Path
    """The store's folder, with symlinks resolved."""
    project: Path | None = None
    """It may no longer exist."""
    agent: str | None = None
    """The subagent that owns the store, if it is not the project's main one."""
    caution: str | None = None
    """Why to ask before writing, such as a folder named only by a repository's own settings."""
    stranded: str | None = None
    """Why the agent no longer finds this store."""
    is_shared: bool = False
    """The user's own settings name it as the store, so every project loads it."""
