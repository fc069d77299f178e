"""Everything outside a store's bytes that an audit may use. It is gathered beforehand."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct, field

from memclean.model.age import KeptAge
from memclean.model.opinion import Opinions
from memclean.model.project import Project
from memclean.model.sessions import Sessions
from memclean.model.settings import Option
from memclean.model.snapshot import Snapshot, StoreFile

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and the total (0 if unknown)."""


class Vanished(Struct, frozen=True):
    """A file that an earlier snapshot had, and that memclean did not remove."""

    path: str
    file: StoreFile
    snapshot: str
    last_seen: str


class Stranded(Struct, frozen=True):
    """Another store of this project, which the agent no longer finds."""

    path: str
    reason: str
    snapshot: Snapshot


def no_progress(_step: str, _done: int, _total: int) -> None:
    """A `Progress` that tells nobody."""


class Unavailable(Struct, frozen=True):
    """Evidence that could not be had. It never counts as "fine"."""

    evidence: str
    reason: str


class LayoutFacts(Struct, frozen=True):
    """What a layout learned of its surroundings. Layouts subclass this to add their own."""

    read_only: str | None = None
    """Why no repair may be offered now."""
    locks: tuple[Path, ...] = ()
    """Another tool's lock files, to hold while writing."""
    notices: tuple[str, ...] = ()
    awaited: Option[object] | None = None
    """An option that repairs wait for, and that the app can ask the person for."""
    entry_files: frozenset[str] = frozenset({"memory.md", "user.md", "gemini.md"})
    """Lower-case paths of the pages that hold many facts, one to a bullet or `§` entry."""
    addresses: tuple[str, ...] = ()
    """How the path of the store's folder ends, where its files are linked by absolute paths."""
    cuts_index: bool = True
    """The agent loads only the start of a long index."""


class Evidence(Struct, frozen=True):
    """What was gathered for one audit from outside the store."""

    sessions: Sessions | None = None
    project: Project | None = None
    kept_ages: Mapping[str, KeptAge] = field(default_factory=dict)
    """By path, for the notes that are still as a repair left them."""
    targets: Mapping[str, bool] = field(default_factory=dict)
    """Whether each local path that a reference note names exists. Absent: could not check."""
    layout: LayoutFacts = LayoutFacts()
    vanished: tuple[Vanished, ...] = ()
    stranded: tuple[Stranded, ...] = ()
    never_loaded: str | None = None
    """Why the agent no longer finds this very store."""
    opinions: Opinions = Opinions()
    unavailable: tuple[Unavailable, ...] = ()
