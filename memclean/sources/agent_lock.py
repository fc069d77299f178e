"""Notice that the agent is rewriting a store. Its lock file is only ever read."""

import re
from datetime import datetime
from pathlib import Path

from memclean.model.snapshot import CONSOLIDATION_LOCK
from memclean.system.reading import read_regular

# The lock can outlive its process, whose number is then given to another.
_RECENT_SECONDS = 3_600
_MOST_BYTES = 4_096


def consolidating(root: Path, now: datetime) -> str | None:
    """A warning, if the lock is recent and its process is alive."""
    try:
        data, status = read_regular(root / CONSOLIDATION_LOCK, _MOST_BYTES)
    except OSError:
        return None
    pid = re.search(rb"\d+", data)
    if (
        not pid
        or now.timestamp() - status.st_mtime > _RECENT_SECONDS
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
