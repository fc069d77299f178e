"""The bytes of a store at one moment, and the names in its folder that are no part of it."""

import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import accumulate

from msgspec import Struct, field

USUAL_MODE = 0o644
CONSOLIDATION_LOCK = ".consolidate-lock"
WORK_FILE_PREFIX = ".memclean-"

_RESERVED = re.compile(
    r"\.git"
    # The agents' lock files.
    r"|\.(.*[-.])?lock|.*\.md\.lock|consolidation\.lock"
    # The writer's own, while a group is being written.
    rf"|{re.escape(WORK_FILE_PREFIX)}[0-9a-f]+-\d+\.(new|old|back)"
)


def digest_of(data: bytes | None) -> str | None:
    """The SHA-256 of a file in hex, or None for a file that is not there."""
    return None if data is None else hashlib.sha256(data).hexdigest()


def short_digest(*parts: str) -> str:
    """A repeatable id, short enough to type."""
    return hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()[:12]


def folders_above(path: str) -> list[str]:
    """Outermost first: `a/b/c.md` gives `a` and `a/b`."""
    return list(accumulate(path.split("/")[:-1], "{}/{}".format))


class StoreFile(Struct, frozen=True, dict=True, eq=False):
    """A file's bytes, mode and time."""

    data: bytes
    mode: int = USUAL_MODE
    mtime: float | None = None
    hard_links: int = 1
    """How many names the file has on disk. Files that differ only in this are equal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoreFile) and self._content == other._content

    def __ne__(self, other: object) -> bool:
        # Struct brings its own, which would not ask `__eq__`.
        return not self == other

    def __hash__(self) -> int:
        return hash(self._content)

    def __repr__(self) -> str:
        """The size alone: the bytes may hold a secret."""
        return f"<StoreFile of {len(self.data)} bytes>"

    @property
    def _content(self) -> tuple[bytes, int, float | None]:
        return self.data, self.mode, self.mtime

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


class Skipped(Struct, frozen=True):
    """A file or folder that is there, but was not read."""

    reason: str
    mtime: float | None = None


class Snapshot(Struct, frozen=True):
    """A store's files and folders at one moment. Paths are relative to the store and use `/`."""

    files: Mapping[str, StoreFile] = field(default_factory=dict)
    skipped: Mapping[str, Skipped] = field(default_factory=dict)
    folders: Mapping[str, float | None] = field(default_factory=dict)
    """Every folder seen, entered or not, with its modification time."""

    def data(self, path: str) -> bytes | None:
        file = self.files.get(path)
        return None if file is None else file.data

    def is_unread(self, path: str) -> bool:
        """Whether the path, or a folder above it, was skipped: unknown, not missing."""
        while path and self.skipped:
            if path in self.skipped:
                return True
            path = path.rpartition("/")[0]
        return False


def _everything(_path: str) -> bool:
    return True


class Scope(Struct, frozen=True):
    """Which part of a folder is the store. The rest is neither read nor snapshotted."""

    enters: Callable[[str], bool] = _everything
    reads: Callable[[str], bool] = _everything


def is_reserved(name: str) -> bool:
    """Whether a name belongs to git, to an agent's lock or to a write in progress."""
    name = name.lower()
    return not name.endswith(".md") and _RESERVED.fullmatch(name) is not None


def is_store_path(path: str) -> bool:
    """Whether a path stays inside the store, by its spelling, and names nothing reserved."""
    names = path.split("/")
    return "\0" not in path and not any(n in ("", ".", "..") or is_reserved(n) for n in names)
