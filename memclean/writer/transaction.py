"""Write all of a group's files or none, with a journal from which a later run can recover."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from memclean.history import state_file
from memclean.model.errors import Refused
from memclean.model.snapshot import Snapshot
from memclean.system.atomic import cause_of
from memclean.system.native import make_subfolder, sync_folder
from memclean.writer import disk
from memclean.writer.slot import Slot


class Journal(Struct, frozen=True):
    """The record of a group in flight, which is on the disk before the store is touched."""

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


class Rollback(Struct):
    """What became of each file when a group was rolled back."""

    restored: list[str] = field(default_factory=list)
    left: dict[str, str] = field(default_factory=dict)
    """Files that hold somebody's newer work, each with the reason."""
    stuck: dict[str, str] = field(default_factory=dict)
    """Files that an error kept from going back. A later run tries again."""


class Transaction:
    """Stages, switches and tidies one group. Rolling back and tidying may be repeated."""

    def __init__(self, root: Path, journal: Journal, before: Snapshot, after: Snapshot) -> None:
        self._root = root
        self.journal = journal
        slots = [
            Slot(root, path, f"{journal.entry}-{at}", before.files.get(path), after.files.get(path))
            for at, path in enumerate(journal.paths)
        ]
        # New files first and removals last, so that a moved note is always somewhere.
        self._slots = sorted(slots, key=lambda slot: (not slot.after, bool(slot.before)))
        self.working_on = ""
        """The path to blame for an error."""

    def stage(self) -> None:
        for folder in self.journal.new_folders:
            self.working_on = folder
            make_subfolder(disk.inside(self._root, folder))
        self._for_each(Slot.stage)
        self._sync()
        self.journal = replace(self.journal, is_staged=True)

    def switch(self) -> None:
        self._for_each(Slot.switch)
        self._sync()
        self._for_each(Slot.verify)

    def roll_back(self) -> Rollback:
        rollback = Rollback()
        for slot in reversed(self._slots if self.journal.is_staged else []):
            try:
                if rollback.stuck and not slot.before:
                    # It may be the only copy of a note that did not get back to its place.
                    rollback.stuck[slot.path] = "kept until the other files are back"
                elif slot.roll_back():
                    rollback.restored.append(slot.path)
            except Refused as refusal:
                rollback.left[slot.path] = str(refusal)
            except OSError as error:
                rollback.stuck[slot.path] = cause_of(error)
        rollback.restored.sort()
        return rollback

    def tidy(self, is_committed: bool) -> None:
        self._for_each(Slot.clear)
        spare = self.journal.emptied_folders if is_committed else self.journal.new_folders
        for folder in reversed(spare):
            disk.remove_if_empty(disk.inside(self._root, folder))
        self._sync(spare)

    def _for_each(self, step: Callable[[Slot], None]) -> None:
        for slot in self._slots:
            self.working_on = slot.path
            step(slot)
        self.working_on = ""

    def _sync(self, also: Iterable[str] = ()) -> None:
        paths = (*self.journal.paths, *self.journal.new_folders, *also)
        for folder in sorted({(self._root / path).parent for path in paths}):
            if folder.is_dir():
                sync_folder(folder)
