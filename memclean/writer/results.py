"""How applying a group can end."""

from dataclasses import dataclass

from memclean.model.history import Entry


@dataclass(frozen=True)
class Applied:
    entry: Entry


@dataclass(frozen=True)
class Stale:
    """These files changed after the preview. Nothing of the group is in the store: plan again."""

    paths: tuple[str, ...]


@dataclass(frozen=True)
class Failed:
    """The group was rolled back, as far as it could be. Write nothing more in this run."""

    reason: str
    attempted: tuple[str, ...]
    restored: tuple[str, ...]
    uncertain: tuple[str, ...]
    """Files that may still be changed."""


Result = Applied | Stale | Failed
