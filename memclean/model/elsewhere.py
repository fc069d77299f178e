"""Notes that belong in a store, but lie somewhere else."""

from msgspec import Struct

from memclean.model.snapshot import Snapshot, StoreFile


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
