"""How snapshots and groups lie in the repository.

`refs/snapshots/ID` holds `files/…` and `manifest.json`, which has what git does not keep: modes,
times, folders and skipped files. `refs/groups/ID` holds the same under `before/` and `after/`.
"""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from memclean.history.catalogue import Catalogue
from memclean.history.repository import Repository
from memclean.model.snapshot import Skipped, Snapshot, StoreFile

_SNAPSHOTS, _GROUPS = "refs/snapshots/", "refs/groups/"
_FILES, _MANIFEST = "files/", "manifest.json"
_BEFORE, _AFTER = "before/", "after/"

T = TypeVar("T")


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._repository = Repository(folder)
        self._listed: tuple[str, dict[str, str]] = ("", {})

    def put_snapshot(
        self, snapshot_id: str, snapshot: Snapshot, when: datetime, like: str | None = None
    ) -> None:
        """`like` names a snapshot with much the same files, which makes this one cheap."""
        base = like and _SNAPSHOTS + like
        self._repository.commit(_SNAPSHOTS + snapshot_id, _packed(snapshot), when, base)

    def is_whole(self, snapshot_id: str) -> bool:
        return all(self._repository.listing(_SNAPSHOTS + snapshot_id).values())

    def blobs(self, snapshot_id: str) -> dict[str, str]:
        """The blob id of each of a snapshot's files."""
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

    def copy_from(self, other: "Shelf") -> None:
        self._repository.copy_from(other._repository)

    def keep_only(self, catalogue: Catalogue) -> None:
        refs = {_SNAPSHOTS + record.id for record in catalogue.snapshots}
        self._repository.keep_only(refs | {_GROUPS + entry.id for entry in catalogue.entries})

    def _listing(self, snapshot_id: str) -> dict[str, str]:
        """The last one is remembered: every re-audit asks for the newest snapshot's."""
        listed = self._listed
        if listed[0] != snapshot_id:
            self._listed = listed = snapshot_id, self._repository.listing(_SNAPSHOTS + snapshot_id)
        return listed[1]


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
