"""How applying a group can end."""

from msgspec import Struct

from memclean.model.history import Entry


class Applied(Struct, frozen=True):
    entry: Entry


class Stale(Struct, frozen=True):
    """These files changed after the preview. Nothing of the group is in the store: plan again."""

    paths: tuple[str, ...]


class Failed(Struct, frozen=True):
    """The group was rolled back, as far as it could be. Write nothing more in this run."""

    reason: str
    attempted: tuple[str, ...]
    restored: tuple[str, ...]
    uncertain: tuple[str, ...]
    """Files that may still be changed."""


Result = Applied | Stale | Failed
