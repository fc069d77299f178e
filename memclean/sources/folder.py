"""Read a store's folder into a snapshot, and notice when the agent is rewriting it."""

import os
import re
import stat
import time
from datetime import datetime
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.model.evidence import Progress, no_progress
from memclean.model.snapshot import CONSOLIDATION_LOCK, Scope, Skipped, Snapshot, StoreFile
from memclean.sources.listing import NOT_A_STORE, FolderListing, list_folder, unreadable
from memclean.system.native import changed_ns
from memclean.system.reading import read_regular
from memclean.text.file_names import is_note_file

_MB = 1024 * 1024
MOST_FILE_BYTES = 8 * _MB
MOST_MARKDOWN_LINES = 100_000
MOST_MARKDOWN_BYTES = 32 * _MB
MOST_OTHER_BYTES = 64 * _MB

_PROGRESS_STEP = 500
_SECOND_NS = 1_000_000_000

_Stamp = tuple[int, int, int, int]
# The lock can outlive its process, whose number is then given to another.
_RECENT_LOCK_SECONDS = 3_600
_MOST_LOCK_BYTES = 4_096


class _StampedFiles(dict[str, StoreFile]):
    """Files, with what a later `stat` must say for each to be taken as unchanged."""

    def __init__(self) -> None:
        self.stamps: dict[str, _Stamp] = {}


def read_folder(
    root: Path, scope: Scope, previous: Snapshot | None = None, progress: Progress = no_progress
) -> Snapshot:
    """Read a store's folder. Files unchanged since `previous` are the same objects.

    A file past a limit is skipped, with the reason. A folder past a limit is `Blocked`.
    """
    root = Path(os.path.realpath(root))
    _refuse_home(root, scope)
    started = time.time_ns()
    listing = list_folder(root, scope)
    _hold_to_sizes(root, listing)
    known = previous.files if previous else {}
    stamps = known.stamps if isinstance(known, _StampedFiles) else {}
    files = _StampedFiles()
    for done, path in enumerate(sorted(listing.files)):
        status = listing.files[path]
        if not done % _PROGRESS_STEP:
            progress("Reading", done, len(listing.files))
        changed = changed_ns(f"{root}/{path}", status)
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, changed)
        if stamps.get(path) == stamp:
            files[path] = known[path]
        elif file := _read(root, path, listing):
            is_same = known.get(path) == file and known[path].hard_links == file.hard_links
            files[path] = known[path] if is_same else file
        else:
            continue
        if _has_settled(max(changed, status.st_mtime_ns), started):
            files.stamps[path] = stamp
    return Snapshot(
        files, dict(sorted(listing.skipped.items())), dict(sorted(listing.folders.items()))
    )


def has_too_many_lines(path: str, data: bytes) -> bool:
    """Whether a note is past the limit of lines, by which an audit's time and memory go."""
    could_have = len(data) > MOST_MARKDOWN_LINES and is_note_file(path)
    return could_have and max(data.count(b"\n"), data.count(b"\r")) > MOST_MARKDOWN_LINES


def _read(root: Path, path: str, listing: FolderListing) -> StoreFile | None:
    try:
        data, status = read_regular(f"{root}/{path}", MOST_FILE_BYTES)
    except OSError as error:
        if not isinstance(error, FileNotFoundError):
            listing.skipped[path] = unreadable(error, listing.files[path].st_mtime)
        return None
    if has_too_many_lines(path, data):
        reason = f"it is over the limit of {MOST_MARKDOWN_LINES:,} lines"
        listing.skipped[path] = Skipped(reason, status.st_mtime)
        return None
    return StoreFile(data, stat.S_IMODE(status.st_mode), status.st_mtime, status.st_nlink)


def _has_settled(changed: int, now_ns: int) -> bool:
    """Whether a file is old enough that another write would change its stamp."""
    tick = _SECOND_NS // 20 if changed % _SECOND_NS else 2 * _SECOND_NS
    return now_ns - changed > tick


def _refuse_home(root: Path, scope: Scope) -> None:
    """Refuse a home or root folder, unless the layout reads only a few files there."""
    is_home = str(root) in (root.anchor, os.path.realpath(os.path.expanduser("~")))
    if is_home and scope.enters("Documents"):
        raise Blocked(f"{root} is a home or root folder, not a memory store. {NOT_A_STORE}")


def _hold_to_sizes(root: Path, listing: FolderListing) -> None:
    markdown, others = 0, []
    for path, status in listing.files.items():
        if status.st_size <= MOST_FILE_BYTES and is_note_file(path):
            markdown += status.st_size
        else:
            others.append((status.st_size, path))
    if markdown > MOST_MARKDOWN_BYTES:
        raise Blocked(
            f"{root} holds {markdown // _MB:,} MB of Markdown; the limit for a store is "
            f"{MOST_MARKDOWN_BYTES // _MB} MB. {NOT_A_STORE}"
        )
    room = MOST_OTHER_BYTES
    # Smallest first, so that attachments do not crowd out small files.
    for size, path in sorted(others):
        if size > MOST_FILE_BYTES:
            reason = (
                f"it is {size / _MB:,.1f} MB; the limit for a file is {MOST_FILE_BYTES // _MB} MB"
            )
        elif (room := room - size) < 0:
            reason = f"files other than Markdown are read up to {MOST_OTHER_BYTES // _MB} MB in all"
        else:
            continue
        listing.skipped[path] = Skipped(reason, listing.files.pop(path).st_mtime)


def consolidating(root: Path, now: datetime) -> str | None:
    """A warning if the agent is rewriting the store: its lock is recent and its process alive."""
    try:
        data, status = read_regular(root / CONSOLIDATION_LOCK, _MOST_LOCK_BYTES)
    except OSError:
        return None
    pid = re.search(rb"\d+", data)
    if (
        not pid
        or now.timestamp() - status.st_mtime > _RECENT_LOCK_SECONDS
        or not _is_running(int(pid[0]))
    ):
        return None
    return (
        f"The agent is consolidating this store (process {int(pid[0])} holds "
        f"{CONSOLIDATION_LOCK}). Files may change under you; it is best to wait until it is done."
    )


def _is_running(pid: int) -> bool:
    # Imported here, since few stores have a lock.
    from psutil import pid_exists

    return 0 < pid < 2**31 and pid_exists(pid)
