"""The one way to change a store."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from memclean.history.history import History
from memclean.model.errors import Blocked
from memclean.model.group import RepairGroup
from memclean.model.history import AppliedGroup
from memclean.model.snapshot import Snapshot, folders_above, short_digest
from memclean.system.atomic import cause_of
from memclean.system.locks import signals_deferred
from memclean.text.wording import listed
from memclean.writer import guard
from memclean.writer.disk import Changed
from memclean.writer.guard import is_being_written, store_locked
from memclean.writer.transaction import (
    Journal,
    Rollback,
    Transaction,
    read_journal,
    remove_journal,
    write_journal,
)


class Applied(Struct, frozen=True):
    """The group is written, and in the history."""

    entry: AppliedGroup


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


class Writer:
    """Applies groups to one store, and recovers an interrupted one."""

    def __init__(self, root: Path, history: History) -> None:
        self._root = Path(os.path.realpath(root))
        self._history = history
        self._state = history.state

    def unfinished(self) -> str | None:
        """Return a message if an interrupted group awaits recovery. Writes nothing."""
        journal = read_journal(self._state.journal)
        if journal is None or is_being_written(self._root):
            return None
        return (
            f'"{journal.title}" was interrupted, so the store may be half changed. '
            "The next memclean run that may write will put that right."
        )

    def recover(self) -> list[str]:
        """Settle an interrupted group, and say what was done. `Blocked` if that fails."""
        if not os.path.lexists(self._state.journal):
            return []
        with store_locked(self._root), self._state.held(), signals_deferred():
            journal = read_journal(self._state.journal)
            return self._recover(journal) if journal else []

    def apply(
        self, group: RepairGroup, snapshot: Snapshot, now: datetime, locks: Iterable[Path] = ()
    ) -> Result:
        """Write a group to the store previewed as `snapshot`. If it raises, nothing was written."""
        guard.check_paths(group)
        with store_locked(self._root, locks), self._state.held() as catalogue:
            if journal := read_journal(self._state.journal):
                raise Blocked(
                    f'"{journal.title}" was interrupted. Start memclean again to recover.'
                )
            if group.undoes and all(e.undone or e.id != group.undoes for e in catalogue.entries):
                return Stale(tuple(group.paths))
            guard.check_spelling(self._root, group)
            try:
                before = guard.files_before(self._root, group)
                guard.check_relied_on(self._root, group)
            except Changed as changed:
                return Stale(changed.paths)
            guard.check_closed(self._root, before)
            after = guard.files_after(self._root, group, before, snapshot)
            guard.check_replaceable(self._root, before, after)
            entry = self._save_bytes(group, snapshot, before, after, now)
            with signals_deferred():
                return self._write(group, entry, before, guard.with_disk_times(after, group))

    def _save_bytes(
        self, group: RepairGroup, store: Snapshot, before: Snapshot, after: Snapshot, now: datetime
    ) -> AppliedGroup:
        """Snapshot the store and save the group. The entry is not in the history yet."""
        store = replace(store, files={**store.files, **before.files})
        record = self._history.take(store, f"before: {group.title}", now, before_group=True)
        name = short_digest(record.id, group.id, str(self._state.load().serial))
        self._history.snapshot_store.put_group(name, before, after, now)
        # Before the commit, and harmless without it: an age holds only for the bytes that it names.
        self._history.remember_ages(group)
        return AppliedGroup(
            id=name,
            when=now,
            group=group.id,
            mechanism=group.mechanism,
            title=group.title,
            paths=tuple(group.paths),
            snapshot=record.id,
            undoes=group.undoes,
            removed=tuple(path for path in group.paths if path not in after.files),
        )

    def _write(
        self, group: RepairGroup, entry: AppliedGroup, before: Snapshot, after: Snapshot
    ) -> Result:
        catalogue = self._state.load()
        new_folders = guard.missing_folders(self._root, after)
        vacated = {folder for path in entry.removed for folder in folders_above(path)}
        emptied = tuple(sorted(vacated.intersection(catalogue.made_folders)))
        journal = Journal(entry.id, entry.title, entry.snapshot, entry.paths, new_folders, emptied)
        transaction = Transaction(self._root, journal, before, after)
        still_there = [name for name in catalogue.made_folders if (self._root / name).is_dir()]
        try:
            write_journal(self._state.journal, journal)
            transaction.stage()
            write_journal(self._state.journal, transaction.journal)
            transaction.switch()
            guard.check_relied_on(self._root, group)
            self._state.save(catalogue.with_entry(entry, [*still_there, *new_folders]))
        except BaseException as error:
            # Saving the catalogue is the commit, and it can fail after its rename.
            try:
                is_committed = self._is_committed(journal)
            except Blocked as unknown:
                return Failed(str(unknown), entry.paths, (), uncertain=entry.paths)
            if not is_committed:
                return self._abort(transaction, entry, error)
        # The group stands. If tidying fails the journal stays, and the next run finishes it.
        with suppress(OSError):
            self._close(transaction, is_committed=True)
        return Applied(entry)

    def _abort(self, transaction: Transaction, entry: AppliedGroup, error: BaseException) -> Result:
        culprit = transaction.working_on or "The group"
        rollback = transaction.roll_back()
        if not rollback.stuck:
            with suppress(OSError):
                self._close(transaction, is_committed=False)
        uncertain = tuple(sorted(rollback.left | rollback.stuck))
        if isinstance(error, Changed):
            if not uncertain:
                return Stale(error.paths)
            reason = f"{listed(error.paths)} changed while the group was being written."
        elif isinstance(error, OSError):
            reason = f"{culprit} could not be written: {cause_of(error)}."
        else:
            raise error
        reason = " ".join([reason, *_not_restored(rollback, entry.snapshot)])
        return Failed(reason, entry.paths, tuple(rollback.restored), uncertain)

    def _recover(self, journal: Journal) -> list[str]:
        transaction = Transaction(
            self._root, journal, *self._history.snapshot_store.group(journal.entry)
        )
        is_committed = self._is_committed(journal)
        rollback = Rollback() if is_committed else transaction.roll_back()
        remarks = _not_restored(rollback, journal.snapshot)
        failure = f'The interrupted group "{journal.title}" could not be recovered.'
        if rollback.stuck:
            raise Blocked(" ".join([failure, *remarks, "Remove the cause and run memclean again."]))
        try:
            self._close(transaction, is_committed)
        except OSError as error:
            raise Blocked(f"{failure} {error.filename or self._root}: {cause_of(error)}.") from None
        if is_committed:
            done = "it was complete, and stays applied"
        elif rollback.restored:
            done = f"rolled back {listed(rollback.restored, 10)}"
        else:
            done = "no file had to be rolled back"
        return [f'Recovered the interrupted group "{journal.title}": {done}.', *remarks]

    def _is_committed(self, journal: Journal) -> bool:
        return any(entry.id == journal.entry for entry in self._history.entries())

    def _close(self, transaction: Transaction, is_committed: bool) -> None:
        transaction.tidy(is_committed)
        remove_journal(self._state.journal)


def _not_restored(rollback: Rollback, snapshot: str) -> list[str]:
    remarks = [f"{path} was left as it is: {why}." for path, why in rollback.left.items()]
    remarks += [f"{path} could not be restored: {why}." for path, why in rollback.stuck.items()]
    return [*remarks, f"Snapshot {snapshot} has the files as they were."] if remarks else []
