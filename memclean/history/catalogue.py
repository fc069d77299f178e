"""The one file that says what a history holds. Replacing it is what commits a change."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from memclean.history.state_file import frozen
from memclean.model.history import AppliedGroup, SnapshotRecord


class Catalogue(Struct, frozen=True):
    """The snapshots and applied groups that a history holds."""

    store: str
    serial: int = 0
    """How many snapshots and groups there have been; it keeps their ids apart."""
    snapshots: tuple[SnapshotRecord, ...] = ()
    fingerprint: str = ""
    """Of the newest snapshot's content."""
    entries: tuple[AppliedGroup, ...] = ()
    vanished: Mapping[str, str] = field(default_factory=dict)
    """For each note that went without memclean's doing, the last snapshot that had it."""
    made_folders: tuple[str, ...] = ()
    """Folders that a group created. They go again with their last file."""

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Catalogue":
        snapshots = tuple(SnapshotRecord(**frozen(one, "taken")) for one in content["snapshots"])
        entries = tuple(AppliedGroup(**frozen(one, "when")) for one in content["entries"])
        return replace(cls(**frozen(content)), snapshots=snapshots, entries=entries)

    @property
    def newest(self) -> SnapshotRecord | None:
        """The last snapshot of the whole store."""
        return next((record for record in reversed(self.snapshots) if not record.partial), None)

    def with_snapshot(self, record: SnapshotRecord, fingerprint: str) -> "Catalogue":
        snapshots = (*self.snapshots, record)
        return replace(self, serial=self.serial + 1, snapshots=snapshots, fingerprint=fingerprint)

    def with_entry(self, entry: AppliedGroup, made_folders: Iterable[str]) -> "Catalogue":
        earlier = (replace(e, undone=True) if e.id == entry.undoes else e for e in self.entries)
        return replace(
            self,
            serial=self.serial + 1,
            entries=(*earlier, entry),
            made_folders=tuple(sorted(made_folders)),
        )

    def with_earlier(self, earlier: "Catalogue") -> "Catalogue":
        """Put another history in front of this one. What both list is listed once."""
        snapshots = {record.id: record for record in (*earlier.snapshots, *self.snapshots)}
        entries = {entry.id: entry for entry in (*earlier.entries, *self.entries)}
        return Catalogue(
            store=self.store,
            serial=self.serial + earlier.serial,
            snapshots=tuple(snapshots.values()),
            fingerprint=(self if self.newest else earlier).fingerprint,
            entries=tuple(entries.values()),
            vanished={**earlier.vanished, **self.vanished},
            made_folders=tuple(sorted({*earlier.made_folders, *self.made_folders})),
        )

    def with_record(self, record: SnapshotRecord) -> "Catalogue":
        """Replace the record that has the same id."""
        return replace(
            self, snapshots=tuple(record if r.id == record.id else r for r in self.snapshots)
        )
