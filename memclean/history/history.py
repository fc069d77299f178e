"""A store's snapshots and the groups that were applied to it."""

import os
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from memclean.history.ages import read_ages, with_group, write_ages
from memclean.history.catalogue import Catalogue
from memclean.history.departures import with_departures
from memclean.history.folder import StateFolder
from memclean.history.retention import beyond, expired, pruned, retained
from memclean.history.shelf import Shelf, manifest_of
from memclean.model.age import KeptAge
from memclean.model.elsewhere import Vanished
from memclean.model.errors import Blocked
from memclean.model.group import Change, RepairGroup
from memclean.model.history import Entry, SnapshotRecord
from memclean.model.snapshot import Snapshot, StoreFile, short_digest
from memclean.system.atomic import cause_of, remove_leftovers
from memclean.system.editor import erase_abandoned_copies
from memclean.system.folders import transcript_cache
from memclean.system.git import has_git


class History:
    """Creates nothing and imports no git until it must. Every failure is `Blocked`."""

    def __init__(self, root: Path) -> None:
        self._root = Path(os.path.realpath(root))
        self.state = StateFolder(self._root)
        self.shelf = Shelf(self.state.repository)
        self._last_copies: dict[tuple[str, str], StoreFile] = {}

    @property
    def folder(self) -> Path:
        return self.state.path

    def prepare(self) -> None:
        """Create the folder, or check the version of the one that is there."""
        with self.state.held():
            pass

    def snapshots(self) -> list[SnapshotRecord]:
        """Oldest first."""
        return list(self.state.load().snapshots)

    def entries(self) -> list[Entry]:
        """Oldest first."""
        return list(self.state.load().entries)

    def take(
        self, snapshot: Snapshot, reason: str, now: datetime, before_group: bool = False
    ) -> SnapshotRecord:
        """A store that has not changed since its newest snapshot gets that one again."""
        content = _fingerprint(snapshot)
        with self.state.held() as catalogue:
            newest = catalogue.newest
            if newest and content == catalogue.fingerprint and self.shelf.is_whole(newest.id):
                if newest.before_group and not before_group:
                    newest = replace(newest, before_group=False)
                    self.state.save(catalogue.with_record(newest))
                return newest
            name = short_digest(catalogue.store, str(catalogue.serial), content)
            record = SnapshotRecord(name, now, reason, len(snapshot.files), before_group)
            catalogue = with_departures(catalogue, self.shelf, snapshot)
            self.shelf.put_snapshot(record.id, snapshot, now, like=newest.id if newest else None)
            catalogue = catalogue.with_snapshot(record, content)
            self.state.save(catalogue)
            if expired(catalogue) and not self.state.journal.exists():
                # The snapshot is safe. Space that cannot be freed now is freed next time.
                with suppress(Blocked, OSError):
                    self._shrink_to(retained(catalogue, self.shelf, now))
            return record

    def find(self, snapshot_id: str) -> SnapshotRecord:
        """By its id, or by a start that no other id shares."""
        start = snapshot_id.strip().lower()
        matches = [record for record in self.snapshots() if start and record.id.startswith(start)]
        if len(matches) > 1:
            raise Blocked(f"Several snapshots start with {snapshot_id}. Give more of the id.")
        if not matches:
            raise Blocked(
                f"{self._root} has no snapshot {snapshot_id}: it was pruned, aged out, or taken "
                "of another store or on another machine. `memclean history` lists those it has."
            )
        return matches[0]

    def read(self, snapshot_id: str) -> Snapshot:
        return self.shelf.snapshot(self.find(snapshot_id).id)

    def changes(self, entry: Entry) -> tuple[Change, ...]:
        """What was really written."""
        before, after = self.shelf.group(entry.id)
        return tuple(Change(path, before.data(path), after.data(path)) for path in entry.paths)

    def kept_ages(self, snapshot: Snapshot) -> dict[str, KeptAge]:
        """For the notes that are still as a repair, an undo or a restore left them."""
        files = snapshot.files
        ages = (age for age in read_ages(self.state.ages) if age.path in files)
        return {age.path: age for age in ages if files[age.path].digest == age.digest}

    def remember_ages(self, group: RepairGroup) -> None:
        with self.state.held():
            known = read_ages(self.state.ages)
            if (ages := with_group(known, group)) != known:
                write_ages(self.state.ages, ages)

    def vanished(self, snapshot: Snapshot) -> tuple[Vanished, ...]:
        """Notes that an earlier snapshot had, that were neither renamed nor removed by memclean."""
        catalogue = self.state.load()
        if not catalogue.snapshots or not has_git():
            return ()
        catalogue = with_departures(catalogue, self.shelf, snapshot)
        missing = defaultdict(list)
        for path, held in catalogue.vanished.items():
            # A file outside this layout's scope is on the disk, yet not in the snapshot.
            is_there = path in snapshot.files or os.path.lexists(self._root / path)
            if not is_there and not snapshot.is_unread(path):
                missing[held].append(path)
        present = {file.data for file in snapshot.files.values()} if missing else set()
        found = [
            Vanished(path, file, record.id, record.taken.date().isoformat())
            for record in catalogue.snapshots
            for path, file in self._copies(record.id, missing.get(record.id, [])).items()
            if file.data not in present
        ]
        return tuple(sorted(found, key=lambda note: note.path))

    def prunable(self, keep: int) -> list[SnapshotRecord]:
        return beyond(self.state.load(), keep)

    def prune(self, keep: int) -> list[SnapshotRecord]:
        """Erase all but the newest `keep` snapshots, with their last copies and their groups."""
        self._erase_stray_copies()
        if not os.path.exists(self.folder):
            return []
        with self.state.held() as catalogue:
            if self.state.journal.exists():
                raise Blocked("An interrupted group awaits recovery, so nothing was pruned.")
            if not has_git():
                raise Blocked("Pruning needs git, and there is no git program on PATH.")
            self._shrink_to(pruned(catalogue, keep))
            self._last_copies.clear()
            return beyond(catalogue, keep)

    def _erase_stray_copies(self) -> None:
        """The other places where text that has left the store may live on."""
        cache = transcript_cache(self._root)
        try:
            erase_abandoned_copies(self.folder)
            remove_leftovers(cache)
            if os.path.lexists(cache):
                cache.unlink()
        except OSError as error:
            raise Blocked(f"{error.filename} cannot be erased: {cause_of(error)}.") from None

    def _shrink_to(self, catalogue: Catalogue) -> None:
        self.state.save(catalogue)
        self.shelf.keep_only(catalogue)

    def _copies(self, snapshot_id: str, paths: list[str]) -> dict[str, StoreFile]:
        if unread := [path for path in paths if (snapshot_id, path) not in self._last_copies]:
            files = self.shelf.snapshot(snapshot_id, unread).files
            self._last_copies |= {(snapshot_id, path): file for path, file in files.items()}
        return {path: self._last_copies[snapshot_id, path] for path in paths}


def _fingerprint(snapshot: Snapshot) -> str:
    digests = (snapshot.files[path].digest for path in sorted(snapshot.files))
    return short_digest(manifest_of(snapshot).decode(), *digests)
