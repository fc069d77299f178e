"""Bring a snapshot back: in place as a group, or as a plain copy."""

import os
import shutil
from pathlib import Path

from memclean.history.history import History
from memclean.model.errors import Blocked, Refused
from memclean.model.group import Change, RepairGroup
from memclean.model.snapshot import Snapshot, folders_above, is_store_path
from memclean.store.draft import file_remarks
from memclean.system.atomic import cause_of, make_private_folder
from memclean.system.native import is_usable_path, make_subfolder
from memclean.text.diff import group_id
from memclean.text.wording import listed
from memclean.writer import disk


def plan_restore(history: History, snapshot_id: str, snapshot: Snapshot) -> RepairGroup:
    """Plan the group, leaving out what either side could not read. `Refused` if it is empty."""
    record = history.find(snapshot_id)
    wanted = history.read(record.id)
    changes, left, remarks = [], [], []
    # Last copies only come back: they say nothing of the rest of the store.
    paths = wanted.files.keys() if record.partial else wanted.files.keys() | snapshot.files.keys()
    for path in sorted(paths):
        old, current = wanted.files.get(path), snapshot.files.get(path)
        if old and current and (old.data, old.mode) == (current.data, current.mode):
            continue
        if wanted.is_unread(path) or _is_obstructed(path, snapshot):
            left.append(path)
        elif old:
            changes.append(Change(path, snapshot.data(path), old.data, old.mode, old.mtime))
            if current and current.mode != old.mode:
                remarks.append(f"{path} gets back its mode: {old.mode:o}, from {current.mode:o}.")
        else:
            changes.append(Change(path, snapshot.data(path), None))
    if removed := [change.path for change in changes if change.after is None]:
        remarks.append(f"Removes what the snapshot did not have: {listed(removed)}.")
    if left:
        remarks.append(f"Left alone, being unread then or now, or in the way: {listed(left, 10)}.")
    if not changes:
        raise Refused(" ".join([f"the store is already as in snapshot {record.id}.", *remarks]))
    remarks += file_remarks(snapshot, changes)
    title = f"Restore snapshot {record.id}"
    return RepairGroup(group_id(changes), "restore", title, tuple(changes), remarks=tuple(remarks))


def _is_obstructed(path: str, snapshot: Snapshot) -> bool:
    """Tell whether the path is unread, is now a folder, or lies under what is now a file."""
    under_file = any(folder in snapshot.files for folder in folders_above(path))
    return snapshot.is_unread(path) or path in snapshot.folders or under_file


def copy_out(snapshot: Snapshot, folder: Path) -> None:
    """Copy a snapshot into a new or empty folder, with modes and times, or leave nothing."""
    if not all(map(is_store_path, [*snapshot.files, *snapshot.folders])):
        raise Blocked("The snapshot is damaged: it names a path outside the store.")
    if unusable := [p for p in (*snapshot.files, *snapshot.folders) if not is_usable_path(p)]:
        raise Blocked(f"This system does not allow the name {unusable[0]}. Nothing was written.")
    try:
        existed = os.path.lexists(folder)
        if existed and any(folder.iterdir()):
            raise Blocked(f"{folder} is not empty. Name a new or an empty folder.")
        make_private_folder(folder)
        try:
            _copy(snapshot, folder)
        except BaseException:
            _remove_copy(snapshot, folder, existed)
            raise
    except OSError as error:
        raise Blocked(f"{folder} cannot be written: {cause_of(error)}.") from None


def _copy(snapshot: Snapshot, folder: Path) -> None:
    above = {name for path in snapshot.files for name in folders_above(path)}
    for name in sorted(above | snapshot.folders.keys()):
        make_subfolder(folder / name)
    for path, file in snapshot.files.items():
        disk.write(folder / path, file, like=folder)


def _remove_copy(snapshot: Snapshot, folder: Path, existed: bool) -> None:
    for name in {path.partition("/")[0] for path in (*snapshot.files, *snapshot.folders)}:
        if (folder / name).is_dir():
            shutil.rmtree(folder / name)
        else:
            disk.remove(folder / name)
    if not existed:
        disk.remove_if_empty(folder)
