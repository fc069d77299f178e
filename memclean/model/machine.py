"""Where a store lies, and a layout's read-only window on the disk and environment around it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from msgspec import Struct

T = TypeVar("T")

TEXT_BYTES = 256 * 1024
"""How much of a file outside the store is read."""
CLAUDE_CODE = "Claude Code"


class Location(Struct, frozen=True):
    """A store's folder and its project."""

    root: Path
    """The store's folder, with symlinks resolved."""
    project: Path | None = None
    """It may no longer exist."""
    agent: str | None = None
    """The subagent or profile that owns the store, if it is not the main one."""
    caution: str | None = None
    """Why to ask before writing, such as a folder named only by a repository's own settings."""
    stranded: str | None = None
    """Why the agent no longer finds this store."""
    is_shared: bool = False
    """Every project loads it."""
    kept_by: str | None = None
    """The name of the agent program whose store it is, if that is known."""
    others: tuple["Location", ...] = ()
    """If it was found for a project: that project's other stores."""


class Stat(Struct, frozen=True):
    """The kind, time and size of a file or folder."""

    is_folder: bool
    mtime: float
    size: int


class Machine(Protocol):
    """The disk and the environment, read-only.

    Relative paths start at the store. Nothing raises: what cannot be read is None or empty.
    """

    @property
    def root(self) -> Path: ...

    @property
    def home(self) -> Path: ...

    @property
    def settings_folder(self) -> Path:
        """Where this system's applications keep their settings."""

    def is_root(self, path: Path) -> bool:
        """Whether a path leads to the store's folder, through links or not."""

    def glob(self, folder: str | Path, pattern: str) -> list[Path]: ...

    def env(self, name: str) -> str | None: ...

    def stat(self, path: str | Path) -> Stat | None: ...

    def names(self, folder: str | Path = "") -> list[str]: ...

    def text(self, path: str | Path) -> str | None:
        """The start of a regular file, decoded, with secrets masked."""

    def ask(self, path: str | Path, question: Callable[[str], T]) -> T:
        """Ask a question of a file's unmasked text, which the answer must not quote."""

    def has_command(self, name: str) -> bool: ...

    def command_version(self, name: str) -> str | None:
        """What `name --version` prints. This runs the program."""

    def git_head(self) -> tuple[str | None, str | None]:
        """Branch and commit of the checkout that holds the store."""
