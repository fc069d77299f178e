"""What a store's history lists."""

from datetime import datetime

from msgspec import Struct


class SnapshotRecord(Struct, frozen=True):
    """A snapshot as the history lists it."""

    id: str
    taken: datetime
    reason: str
    files: int
    before_group: bool = False
    """Taken by the writer, and not for a review or a report."""
    last_copies: tuple[str, ...] = ()
    """Files that left the store after this snapshot. Retention keeps them."""
    partial: bool = False
    """Retention has kept the last copies alone."""


class AppliedGroup(Struct, frozen=True):
    """A group that was applied."""

    id: str
    when: datetime
    group: str
    mechanism: str
    title: str
    paths: tuple[str, ...]
    snapshot: str
    """The snapshot taken just before."""
    undoes: str | None = None
    undone: bool = False
    removed: tuple[str, ...] = ()
    """Those of `paths` that it took out of the store."""
