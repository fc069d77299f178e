"""One store's private folder: where its files lie, its lock and its catalogue."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec.structs import asdict

from memclean.history import state_file
from memclean.history.catalogue import Catalogue
from memclean.model.errors import Blocked
from memclean.model.snapshot import short_digest
from memclean.system.atomic import cause_of, make_private_folder, remove_leftovers
from memclean.system.folders import state_folder
from memclean.system.locks import locked

_WAIT_SECONDS = 30
_CATALOGUE = "history.json"


def recorded_stores() -> Iterator[Path]:
    """Yield the path of every store that has a readable history."""
    for file in sorted(state_folder().glob(f"stores/*/{_CATALOGUE}")):
        # Another store's damaged history is for that store's commands to report.
        with suppress(Blocked):
            if store := state_file.load(file, lambda content: Path(content["store"]), ""):
                yield from [store] if StateFolder(store).path == file.parent else []


class StateFolder:
    """One store's private folder."""

    def __init__(self, root: Path) -> None:
        self._store = str(root)
        label = re.sub(r"[^A-Za-z0-9]+", "-", "-".join(root.parts[-2:]))[-48:].lstrip("-")
        self.path = state_folder() / "stores" / f"{label}-{short_digest(self._store)}"
        self.repository = self.path / "snapshots.git"
        self.journal = self.path / "journal.json"
        self.ages = self.path / "ages.json"
        self.opinions = self.path / "opinions.json"
        self.seen = self.path / "seen.json"
        self._catalogue = self.path / _CATALOGUE
        self._lock = self.path / "lock"
        self._turn = threading.RLock()
        self._is_held = False

    def load(self) -> Catalogue:
        advice = (
            f"Move {self.path} away to start a new history; git can still read the snapshots in it."
        )
        had_snapshots = os.path.exists(self.repository)
        catalogue = state_file.load(self._catalogue, Catalogue.from_json, advice)
        if catalogue is None and had_snapshots:
            raise Blocked(f"{self._catalogue} is missing. {advice}")
        return catalogue or Catalogue(self._store)

    def save(self, catalogue: Catalogue) -> None:
        state_file.save(self._catalogue, asdict(catalogue))

    @contextmanager
    def held(self) -> Iterator[Catalogue]:
        """Create and lock the folder, and yield its catalogue as it is now. May be nested."""
        with self._turn, ExitStack() as stack:
            try:
                if not self._is_held:
                    self._acquire(stack)
                yield self.load()
            except OSError as error:
                raise Blocked(
                    f"The history in {self.path} cannot be written: {cause_of(error)}."
                ) from None

    def empty(self) -> None:
        """Remove all but the lock, which the caller holds."""
        # Half a repository, or one without its catalogue, would block a later store at this path.
        self.repository.rename(self.repository.with_suffix(".old"))
        for path in sorted(set(self.path.iterdir()) - {self._lock}, key=Path.is_file):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def remove(self) -> None:
        """Remove an emptied folder once its lock is released: Windows removes no open file."""
        with suppress(OSError):
            if list(self.path.iterdir()) == [self._lock]:
                self._lock.unlink()
                self.path.rmdir()

    def _acquire(self, stack: ExitStack) -> None:
        make_private_folder(self.path)
        stack.enter_context(locked(self._lock, _WAIT_SECONDS, create=True))
        self._is_held = True
        stack.callback(setattr, self, "_is_held", False)
        if not self._catalogue.exists():
            self.save(self.load())
        if self.path.stat().st_mode & 0o077:
            self.path.chmod(0o700)
        remove_leftovers(self._catalogue)
        remove_leftovers(self.journal)
        remove_leftovers(self.ages)
