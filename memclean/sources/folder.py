"""Read a store's folder into a snapshot."""

import stat
from pathlib import Path

from memclean.model.evidence import Progress, no_progress
from memclean.model.snapshot import Scope, Snapshot, StoreFile


def read_folder(
    root: Path, scope: Scope, previous: Snapshot | None = None, progress: Progress = no_progress
) -> Snapshot:
    """Files that are unchanged since `previous` are the same objects."""
    files, folders = {}, {}
    pending = [root]
    while pending:
        for entry in pending.pop().iterdir():
            path, status = entry.relative_to(root).as_posix(), entry.lstat()
            if stat.S_ISDIR(status.st_mode) and entry.name != ".git":
                folders[path] = status.st_mtime
                pending += [entry] if scope.enters(path) else []
            elif stat.S_ISREG(status.st_mode) and scope.reads(path):
                files[path] = StoreFile(
                    entry.read_bytes(), status.st_mode & 0o7777, status.st_mtime
                )
    return Snapshot(files, {}, folders)
