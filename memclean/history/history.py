"""A store's snapshots and the groups that were applied to it."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from memclean.history.ages import read_ages, with_group, write_ages
from memclean.history.catalogue import Catalogue
from memclean.history.moved import last_notes, live_on, notes_in, read_notes, vacated_paths
from memclean.history.retention import beyond, expired, pruned, retained
from memclean.history.snapshot_store import SnapshotStore, manifest_of
from memclean.history.state_folder import StateFolder
from memclean.history.vanished import with_vanished
from memclean.model.age import KeptAge
from memclean.model.errors import Blocked
from memclean.model.evidence import Vanished
from memclean.model.group import Change, RepairGroup
from memclean.model.history import AppliedGroup, SnapshotRecord
from memclean.model.snapshot import Snapshot, StoreFile, digest_of, short_digest
from memclean.system.atomic import cause_of, remove_leftovers
from memclean.system.editor import erase_abandoned_copies
from memclean.system.folders import project_cache, transcript_cache


class History:
    """The history of one store. Looking at it creates nothing, and every failure is `Blocked`."""

    def __init__(self, root: Path, *, is_former: bool = False) -> None:
        """Resolve `root`, unless it is a former path: a link there now leads to the new one."""
        self.root = root if is_former else Path(os.path.realpath(root))
        self.state = StateFolder(self.root)
        self.snapshot_store = SnapshotStore(self.state.repository)
        self._last_copies: dict[tuple[str, str], StoreFile] = {}

    @property
    def folder(self) -> Path:
        return self.state.path

    def prepare(self) -> None:
        """Create the folder, or check the version of the one that is there."""
        with self.state.held():
            pass

    def snapshots(self) -> list[SnapshotRecord]:
        """List the snapshots, oldest first."""
        return list(self.state.load().snapshots)

    def entries(self) -> list[AppliedGroup]:
        """List the applied groups, oldest first."""
        return list(self.state.load().entries)

    def take(
        self, snapshot: Snapshot, reason: str, now: datetime, before_group: bool = False
    ) -> SnapshotRecord:
        """Take a snapshot, or return the newest one if the store has not changed since."""
        content = _fingerprint(snapshot)
        with self.state.held() as catalogue:
            newest = catalogue.newest
            if (
                newest
                and content == catalogue.fingerprint
                and self.snapshot_store.is_whole(newest.id)
            ):
                if newest.before_group and not before_group:
                    newest = replace(newest, before_group=False)
                    self.state.save(catalogue.with_record(newest))
                return newest
            name = short_digest(catalogue.store, str(catalogue.serial), content)
            record = SnapshotRecord(name, now, reason, len(snapshot.files), before_group)
            catalogue = with_vanished(catalogue, self.snapshot_store, snapshot)
            self.snapshot_store.put_snapshot(record.id, snapshot, now)
            catalogue = catalogue.with_snapshot(record, content)
            self.state.save(catalogue)
            if expired(catalogue) and not self.state.journal.exists():
                # The snapshot is safe. Space that cannot be freed now is freed next time.
                with suppress(Blocked, OSError):
                    self._shrink_to(retained(catalogue, self.snapshot_store, now))
            return record

    def find(self, snapshot_id: str) -> SnapshotRecord:
        """Find a snapshot by its id, or by a start that no other id shares."""
        start = snapshot_id.strip().lower()
        matches = [record for record in self.snapshots() if start and record.id.startswith(start)]
        if len(matches) > 1:
            raise Blocked(f"Several snapshots start with {snapshot_id}. Give more of the id.")
        if not matches:
            raise Blocked(
                f"{self.root} has no snapshot {snapshot_id}: it was pruned, aged out, or taken "
                "of another store or on another machine. `memclean history` lists those it has."
            )
        return matches[0]

    def read(self, snapshot_id: str) -> Snapshot:
        return self.snapshot_store.snapshot(self.find(snapshot_id).id)

    def changes(self, entry: AppliedGroup) -> tuple[Change, ...]:
        """Return what a group really wrote."""
        before, after = self.snapshot_store.group(entry.id)
        return tuple(Change(path, before.data(path), after.data(path)) for path in entry.paths)

    def kept_ages(self, snapshot: Snapshot) -> dict[str, KeptAge]:
        """Return the ages of notes that are still as a repair, an undo or a restore left them."""
        files = snapshot.files
        ages = (age for age in read_ages(self.state.ages) if age.path in files)
        return {age.path: age for age in ages if files[age.path].digest == age.digest}

    def remember_ages(self, group: RepairGroup) -> None:
        with self.state.held():
            known = read_ages(self.state.ages)
            if (ages := with_group(known, group)) != known:
                write_ages(self.state.ages, ages)

    def vanished(self, snapshot: Snapshot) -> tuple[Vanished, ...]:
        """Find the notes of earlier snapshots that were neither renamed nor removed by memclean.

        Those that are still there have lost most of their lines.
        """
        catalogue = self.state.load()
        if not catalogue.snapshots:
            return ()
        catalogue = with_vanished(catalogue, self.snapshot_store, snapshot)
        missing = defaultdict(list)
        for path, held in catalogue.vanished.items():
            # A file outside this layout's scope is on the disk, yet not in the snapshot.
            is_there = os.path.lexists(self.root / path)
            if path in snapshot.files or not (is_there or snapshot.is_unread(path)):
                missing[held].append(path)
        present = {file.data for file in snapshot.files.values()} if missing else set()
        found = [
            Vanished(path, file, record.id, record.taken.date().isoformat())
            for record in catalogue.snapshots
            for path, file in self._copies(record.id, missing.get(record.id, [])).items()
            if file.data not in present
        ]
        return tuple(sorted(found, key=lambda note: note.path))

    def former(self) -> list["History"]:
        """Find the histories of this store's earlier paths, newest first."""
        others = [History(path, is_former=True) for path in vacated_paths(self.root)]
        found = [other for other in others if self._continues(other)]
        return sorted(found, key=lambda other: other.snapshots()[-1].taken, reverse=True)

    def absorb(self, former: "History") -> None:
        """Put a former history in front of this one, and remove it. A crash loses neither."""
        with self.state.held() as catalogue, former.state.held() as earlier:
            if self.state.journal.exists():
                raise Blocked("An interrupted group awaits recovery, so nothing was carried over.")
            if first := self._first_snapshot():
                earlier = with_vanished(earlier, former.snapshot_store, first)
            self.snapshot_store.copy_from(former.snapshot_store)
            ages = (*read_ages(former.state.ages), *read_ages(self.state.ages))
            write_ages(self.state.ages, ages)
            self.state.save(catalogue.with_earlier(earlier))
            if former.state.journal.exists():
                former.state.journal.rename(self.state.journal)
            if former.state.seen.exists() and not self.state.seen.exists():
                former.state.seen.rename(self.state.seen)
            if former.state.opinions.exists() and not self.state.opinions.exists():
                former.state.opinions.rename(self.state.opinions)
            former._erase_stray_copies()
            former._shrink_to(pruned(earlier, 0))
            former.state.empty()
        former.state.remove()

    def prunable(
        self, keep: int, former: Sequence["History"] = ()
    ) -> dict[Path, list[SnapshotRecord]]:
        """List what `prune` would erase, by the path that the store had."""
        shares = self._shares(keep, former)
        doomed = {one.root: beyond(one.state.load(), most) for one, most in shares}
        return {root: records for root, records in doomed.items() if records}

    def prune(self, keep: int, former: Sequence["History"] = ()) -> list[SnapshotRecord]:
        """Erase all but the newest `keep` snapshots, with their last copies and their groups.

        The snapshots of the `former` histories count as the oldest.
        """
        shares = self._shares(keep, former)
        for history, _ in shares[1:]:
            if history.state.journal.exists():
                raise Blocked(
                    f"A group was interrupted when the store was at {history.root}, so nothing was "
                    "pruned. `memclean history --carry-over` recovers it."
                )
        dropped = [history._prune(most) for history, most in shares]
        self._finish_killed_prunes()
        return [record for records in reversed(dropped) for record in records]

    def _shares(self, keep: int, former: Sequence["History"]) -> list[tuple["History", int]]:
        """Pair this history and its former ones with how many snapshots each may keep."""
        shares = []
        for history in (self, *former):
            shares.append((history, keep))
            keep = max(keep - len(history.snapshots()), 0)
        return shares

    def _prune(self, keep: int) -> list[SnapshotRecord]:
        self._erase_stray_copies()
        if not os.path.exists(self.folder):
            return []
        with self.state.held() as catalogue:
            if self.state.journal.exists():
                raise Blocked("An interrupted group awaits recovery, so nothing was pruned.")
            self._shrink_to(kept := pruned(catalogue, keep))
            self._last_copies.clear()
            if not kept.snapshots:
                self._forget_past_ages()
            return beyond(catalogue, keep)

    def _finish_killed_prunes(self) -> None:
        """Erase the bytes that a killed prune left in a former history that lists nothing."""
        for path in vacated_paths(self.root):
            other = History(path, is_former=True)
            with suppress(Blocked):
                if not other.snapshots() and other.state.repository.exists():
                    other._erase_unlisted()

    def _erase_unlisted(self) -> None:
        with self.state.held() as catalogue:
            if not self.state.journal.exists():
                self.snapshot_store.keep_only(catalogue)

    def _forget_past_ages(self) -> None:
        """Drop the ages of past versions, whose digests could confirm a guess at a password."""
        if ages := read_ages(self.state.ages):
            live = read_notes(self.root, {age.path for age in ages})
            write_ages(
                self.state.ages, (a for a in ages if digest_of(live.get(a.path)) == a.digest)
            )

    def _continues(self, other: "History") -> bool:
        """Tell whether the other's notes are this store's: today, or when this history began."""
        try:
            notes = last_notes(other.state.load(), other.snapshot_store)
            if live_on(notes, read_notes(self.root, notes)):
                return True
            first = self._first_snapshot()
        except Blocked:
            # What cannot be read cannot be shown to be this store's.
            return False
        return first is not None and live_on(notes, notes_in(first))

    def _first_snapshot(self) -> Snapshot | None:
        first = next((record for record in self.snapshots() if not record.partial), None)
        return self.snapshot_store.snapshot(first.id) if first else None

    def _erase_stray_copies(self) -> None:
        """Erase the other places where text that has left the store may live on."""
        cache = transcript_cache(self.root)
        try:
            erase_abandoned_copies(self.folder)
            for file in (cache, project_cache(self.root), self.state.opinions, self.state.seen):
                remove_leftovers(file)
                if os.path.lexists(file):
                    file.unlink()
        except OSError as error:
            raise Blocked(f"{error.filename} cannot be erased: {cause_of(error)}.") from None

    def _shrink_to(self, catalogue: Catalogue) -> None:
        self.state.save(catalogue)
        self.snapshot_store.keep_only(catalogue)

    def _copies(self, snapshot_id: str, paths: list[str]) -> dict[str, StoreFile]:
        if unread := [path for path in paths if (snapshot_id, path) not in self._last_copies]:
            files = self.snapshot_store.snapshot(snapshot_id, unread).files
            self._last_copies |= {(snapshot_id, path): file for path, file in files.items()}
        return {path: self._last_copies[snapshot_id, path] for path in paths}


def _fingerprint(snapshot: Snapshot) -> str:
    digests = (snapshot.files[path].digest for path in sorted(snapshot.files))
    return short_digest(manifest_of(snapshot).decode(), *digests)
