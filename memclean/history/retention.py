"""Decide what a history lets go of: by itself, or when a person prunes it."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from memclean.history.catalogue import Catalogue
from memclean.history.snapshot_store import SnapshotStore
from memclean.model.history import SnapshotRecord
from memclean.model.snapshot import Snapshot, short_digest
from memclean.text.wording import listed

KEPT_SNAPSHOTS = 30
"""Of each kind, so that a long run of groups does not push out the review's own snapshot."""
KEPT_GROUPS = 1_000
KEPT_GROUPS_AGE = timedelta(days=90)
# Freeing space rewrites the repository, so it waits until there is enough to free.
_LEAST_TO_DROP = 10


def expired(catalogue: Catalogue) -> list[SnapshotRecord]:
    """List the snapshots that retention should drop now."""
    records = []
    for kind in (False, True):
        whole = [r for r in catalogue.snapshots if not r.partial and r.before_group is kind]
        records += whole[:-KEPT_SNAPSHOTS]
    return records if len(records) >= _LEAST_TO_DROP else []


def retained(catalogue: Catalogue, snapshot_store: SnapshotStore, now: datetime) -> Catalogue:
    """Drop the expired snapshots, moving their last copies to small snapshots of their own."""
    successors = {record.id: _last_copies(record, snapshot_store) for record in expired(catalogue)}
    new_ids = {old: record.id for old, record in successors.items() if record}
    records = (successors.get(record.id, record) for record in catalogue.snapshots)
    oldest = (now - KEPT_GROUPS_AGE).timestamp()
    spare = catalogue.entries[:-KEPT_GROUPS]
    first = next((at for at, e in enumerate(spare) if e.when.timestamp() >= oldest), len(spare))
    return replace(
        catalogue,
        snapshots=tuple(filter(None, records)),
        entries=catalogue.entries[first:],
        vanished={path: new_ids.get(held, held) for path, held in catalogue.vanished.items()},
    )


def beyond(catalogue: Catalogue, keep: int) -> list[SnapshotRecord]:
    """List all but the newest `keep` snapshots."""
    return list(catalogue.snapshots[: max(len(catalogue.snapshots) - keep, 0)])


def pruned(catalogue: Catalogue, keep: int) -> Catalogue:
    """Drop all but `keep` snapshots, and their groups, which hold the same bytes."""
    dropped = len(beyond(catalogue, keep))
    if keep and not dropped:
        return catalogue
    snapshots = catalogue.snapshots[dropped:]
    kept = {record.id for record in snapshots}
    orphans = [at for at, entry in enumerate(catalogue.entries) if entry.snapshot not in kept]
    return replace(
        catalogue,
        snapshots=snapshots,
        entries=catalogue.entries[max(orphans, default=-1) + 1 :],
        vanished={path: held for path, held in catalogue.vanished.items() if held in kept},
    )


def _last_copies(record: SnapshotRecord, snapshot_store: SnapshotStore) -> SnapshotRecord | None:
    if not record.last_copies:
        return None
    # Under a new id, so that a saved report is never opened against a part of its snapshot.
    partial = replace(
        record,
        id=short_digest(record.id),
        reason=f"last copy of {listed(record.last_copies)}",
        files=len(record.last_copies),
        partial=True,
    )
    files = snapshot_store.snapshot(record.id, record.last_copies).files
    snapshot_store.put_snapshot(partial.id, Snapshot(files), record.taken)
    return partial
