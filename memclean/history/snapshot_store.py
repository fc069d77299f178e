"""Store and read the bytes of snapshots and groups, in a git repository.

`refs/snapshots/ID` holds `files/…` and `manifest.json`, which has what git does not keep: modes,
times, folders and skipped files. `refs/groups/ID` holds the same under `before/` and `after/`.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from memclean.history.catalogue import Catalogue
from memclean.model.snapshot import Skipped, Snapshot, StoreFile

if TYPE_CHECKING:
    from memclean.history.repository import BareRepository

_SNAPSHOTS, _GROUPS = "refs/snapshots/", "refs/groups/"
_FILES, _MANIFEST = "files/", "manifest.json"
_BEFORE, _AFTER = "before/", "after/"

T = TypeVar("T")


class SnapshotStore:
    """The bytes of a history's snapshots and groups."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listed: tuple[str, dict[str, str]] = ("", {})

    def put_snapshot(self, snapshot_id: str, snapshot: Snapshot, when: datetime) -> None:
        self._repository.commit(_SNAPSHOTS + snapshot_id, _packed(snapshot), when)

    def is_whole(self, snapshot_id: str) -> bool:
        return all(self._repository.listing(_SNAPSHOTS + snapshot_id).values())

    def blobs(self, snapshot_id: str) -> dict[str, str]:
        """Return the blob id of each of a snapshot's files."""
        return _under(_FILES, self._listing(snapshot_id))

    def snapshot(self, snapshot_id: str, only: Iterable[str] | None = None) -> Snapshot:
        listing = self._listing(snapshot_id)
        if only is not None:
            names = (_MANIFEST, *(_FILES + path for path in only))
            listing = {name: listing.get(name, "") for name in names}
        return _unpacked(self._repository.read(listing))

    def put_group(self, entry_id: str, before: Snapshot, after: Snapshot, when: datetime) -> None:
        tree = _packed(before, _BEFORE) | _packed(after, _AFTER)
        self._repository.commit(_GROUPS + entry_id, tree, when)

    def group(self, entry_id: str) -> tuple[Snapshot, Snapshot]:
        tree = self._repository.read(self._repository.listing(_GROUPS + entry_id))
        return _unpacked(_under(_BEFORE, tree)), _unpacked(_under(_AFTER, tree))

    def copy_from(self, other: "SnapshotStore") -> None:
        self._repository.copy_from(other._repository)

    def keep_only(self, catalogue: Catalogue) -> None:
        refs = {_SNAPSHOTS + record.id for record in catalogue.snapshots}
        self._repository.keep_only(refs | {_GROUPS + entry.id for entry in catalogue.entries})

    @cached_property
    def _repository(self) -> "BareRepository":
        # dulwich takes a while to import, and an audit of a store with no history needs none of it.
        from memclean.history.repository import BareRepository

        return BareRepository(self._folder)

    def _listing(self, snapshot_id: str) -> dict[str, str]:
        """List a snapshot, and remember it: every re-audit asks for the newest one."""
        listed = self._listed
        if listed[0] != snapshot_id:
            self._listed = listed = snapshot_id, self._repository.listing(_SNAPSHOTS + snapshot_id)
        return listed[1]


def blob_id(data: bytes) -> str:
    digest = hashlib.sha1(b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def manifest_of(snapshot: Snapshot) -> bytes:
    manifest = {
        "files": {path: (file.mode, file.mtime) for path, file in snapshot.files.items()},
        "skipped": {path: (skip.reason, skip.mtime) for path, skip in snapshot.skipped.items()},
        "folders": dict(snapshot.folders),
    }
    return json.dumps(manifest, sort_keys=True).encode()


def _packed(snapshot: Snapshot, prefix: str = "") -> dict[str, bytes]:
    files = {prefix + _FILES + path: file.data for path, file in snapshot.files.items()}
    return files | {prefix + _MANIFEST: manifest_of(snapshot)}


def _unpacked(tree: Mapping[str, bytes]) -> Snapshot:
    manifest = json.loads(tree[_MANIFEST])
    contents = _under(_FILES, tree)
    return Snapshot(
        {path: StoreFile(data, *manifest["files"][path]) for path, data in contents.items()},
        {path: Skipped(*facts) for path, facts in manifest["skipped"].items()},
        manifest["folders"],
    )


def _under(prefix: str, tree: Mapping[str, T]) -> dict[str, T]:
    return {path[len(prefix) :]: value for path, value in tree.items() if path.startswith(prefix)}
