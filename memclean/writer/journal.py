"""The record of a group in flight. It is on the disk before the store is touched."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from memclean.history import state_file
from memclean.system.native import sync_folder
from memclean.writer import disk


class Journal(Struct, frozen=True):
    entry: str
    """The group is committed once the history lists this id. Its bytes lie under it in git."""
    title: str
    snapshot: str
    paths: tuple[str, ...]
    """A path's position names its work files."""
    new_folders: tuple[str, ...]
    """Made for the group, outermost first, and removed if it is rolled back."""
    emptied_folders: tuple[str, ...]
    """Made by an earlier group, and removed once this one is committed."""
    is_staged: bool = False
    """Until this is set, nothing but work files and folders has been written."""


def write_journal(path: Path, journal: Journal) -> None:
    state_file.save(path, asdict(journal))


def read_journal(path: Path) -> Journal | None:
    advice = (
        "A group may be half written. Move that file away, then compare the store with its "
        "newest snapshot (`memclean history`, `memclean restore`)."
    )
    return state_file.load(path, lambda content: Journal(**state_file.frozen(content)), advice)


def remove_journal(path: Path) -> None:
    disk.remove(path)
    sync_folder(path.parent)
