"""A repair as data: the preview and the write both come from it."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from memclean.model.age import KeptAge
from memclean.model.snapshot import USUAL_MODE, Snapshot, StoreFile


class Change(Struct, frozen=True):
    """One file's bytes before and after.

    None for `before` makes a file and None for `after` removes one; a move is one of each.
    """

    path: str
    before: bytes | None
    after: bytes | None
    mode: int | None = None
    """None keeps the mode of a file that exists, and gives a new one the store's usual mode."""
    mtime: float | None = None
    """Set for a file that is moved or brought back, so that it keeps its age."""
    kept_time: float | None = None
    """Set for a file that a repair writes, so that it does not look new."""

    @property
    def time(self) -> float | None:
        """The modification time that the file gets. None is the time of the write."""
        return self.kept_time if self.mtime is None else self.mtime

    def __repr__(self) -> str:
        """The path alone: the bytes may hold a secret."""
        return f"<Change of {self.path!r}>"


class Fate(Enum):
    """What a repair does to the words that a remark quotes."""

    LOST = auto()
    REWORDED = auto()
    UNSOURCED = auto()
    DROPPED = auto()


class Quoting(Struct, frozen=True):
    """A remark that quotes a sentence or a line of a file, or that heads such quotes."""

    text: str
    fate: Fate
    path: str
    is_heading: bool = False

    def __str__(self) -> str:
        return self.text


Remark = str | Quoting


class RepairGroup(Struct, frozen=True):
    """Changes that a person confirms together, and that are written all or not at all."""

    id: str
    mechanism: str
    title: str
    changes: tuple[Change, ...]
    findings: tuple[str, ...] = ()
    relies_on: tuple[tuple[str, str | None], ...] = ()
    """Files that are not written but must still have this digest (None: still be missing)."""
    remarks: tuple[Remark, ...] = ()
    """What a person should know that the diff does not say."""
    undoes: str | None = None
    """For an undo: the history entry that it reverts."""
    ages: tuple[KeptAge, ...] = ()
    """For the history to remember: those of its notes, before and after."""
    is_private: bool = False
    """Its diff and remarks hold private details, so only a preview shows them."""

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self.changes]


def with_changes(snapshot: Snapshot, changes: Iterable[Change], now: float) -> Snapshot:
    """The snapshot as it would be once the changes are written."""
    files = dict(snapshot.files)
    for change in changes:
        old = files.pop(change.path, None)
        if change.after is not None:
            mode = change.mode if change.mode is not None else old.mode if old else USUAL_MODE
            time = now if change.time is None else change.time
            files[change.path] = StoreFile(change.after, mode, time)
    return Snapshot(files, snapshot.skipped, snapshot.folders)


def time_after_edit(old: StoreFile, data: bytes) -> float | None:
    """The time at which a file keeps its age when it gets these bytes."""
    # rsync, and git with `core.checkStat=minimal`, miss a change of neither size nor second.
    is_hidden = len(data) == len(old.data) and data != old.data
    return old.mtime + 1 if is_hidden and old.mtime is not None else old.mtime
