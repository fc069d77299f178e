"""List a store's folder, within limits, before any file is opened."""

import os
import stat
from pathlib import Path

from msgspec import Struct, field

from memclean.model.errors import Blocked
from memclean.model.snapshot import Scope, Skipped, is_reserved
from memclean.system.atomic import cause_of
from memclean.system.folders import cache_folder, state_folder
from memclean.system.native import is_link

MOST_ENTRIES = 100_000
MOST_DEPTH = 32
NOT_A_STORE = "Name the memory folder itself; `memclean stores` lists those on this machine."


class FolderListing(Struct):
    """What a folder holds, before any file is opened."""

    files: dict[str, os.stat_result] = field(default_factory=dict)
    skipped: dict[str, Skipped] = field(default_factory=dict)
    folders: dict[str, float | None] = field(default_factory=dict)


def list_folder(root: Path, scope: Scope) -> FolderListing:
    """List a store's folder. It follows no link, so it cannot loop or leave the store."""
    listing = FolderListing()
    own_folders = {os.path.realpath(folder) for folder in (state_folder(), cache_folder())}
    pending, room = [""], MOST_ENTRIES
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(root / folder) as entries:
                for entry in entries:
                    if (room := room - 1) < 0:
                        raise Blocked(
                            f"{root} holds more than {MOST_ENTRIES:,} files and folders, which is "
                            f"the limit for a store. {NOT_A_STORE}"
                        )
                    path = f"{folder}/{entry.name}" if folder else entry.name
                    if is_reserved(entry.name) or entry.path in own_folders:
                        continue
                    if _add(listing, path, entry, scope):
                        pending.append(path)
        except OSError as error:
            if not folder:
                raise Blocked(f"{root} cannot be read: {cause_of(error)}.") from None
            if not isinstance(error, FileNotFoundError):
                listing.skipped[folder] = unreadable(error, listing.folders[folder])
    return listing


def unreadable(error: OSError, mtime: float | None) -> Skipped:
    return Skipped(f"it cannot be read: {cause_of(error)}", mtime)


def _add(listing: FolderListing, path: str, entry: os.DirEntry[str], scope: Scope) -> bool:
    """Add an entry to the listing. Returns whether it is a folder to enter."""
    try:
        # On Windows `entry.stat` has no inode, and may have an old size and time.
        status = os.lstat(entry.path)
    except OSError as error:
        if not isinstance(error, FileNotFoundError) and (scope.reads(path) or scope.enters(path)):
            listing.skipped[path] = unreadable(error, None)
        return False
    reason = None
    if is_link(status):
        if scope.reads(path) or (scope.enters(path) and not os.path.isfile(entry.path)):
            reason = _link_reason(entry.path)
    elif stat.S_ISREG(status.st_mode):
        if scope.reads(path):
            listing.files[path] = status
    elif stat.S_ISDIR(status.st_mode):
        listing.folders[path] = status.st_mtime
        if scope.enters(path):
            if path.count("/") < MOST_DEPTH:
                return True
            reason = f"it lies deeper than the limit of {MOST_DEPTH} folders"
    elif scope.reads(path):
        reason = "it is a FIFO, socket or device, not a regular file"
    if reason:
        listing.skipped[path] = Skipped(reason, status.st_mtime)
    return False


def _link_reason(link: str) -> str:
    target = os.path.realpath(link)
    reason = "it is a symbolic link, and links are not followed"
    if not os.path.exists(target):
        return reason
    folder = target if os.path.isdir(target) else os.path.dirname(target)
    return f"{reason}; to check what it leads to, name {folder} as PATH"
