"""Notes that belong in a store, but lie somewhere else."""

from dataclasses import dataclass

from memclean.model.snapshot import Snapshot, StoreFile


@dataclass(frozen=True)
class Vanished:
    """A file that an earlier snapshot had, and that memclean did not remove."""

    path: str
    file: StoreFile
    snapshot: str
    last_seen: str


@dataclass(frozen=True)
class Stranded:
    """Another store of this project, which the agent no longer finds."""

    path: str
    reason: str
    snapshot: Snapshot
