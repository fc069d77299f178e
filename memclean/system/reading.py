"""Read a regular file, and nothing that only has a file's name."""

import errno
import os
import stat
from pathlib import Path

from memclean.system.native import open_unfollowed


def read_regular(path: str | Path, most_bytes: int) -> tuple[bytes, os.stat_result]:
    """Return a file's bytes and its status before the read. Never follow a link or wait."""
    descriptor = open_unfollowed(path)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file")
        data = b""
        while max(status.st_size, len(data)) <= most_bytes:
            if not (more := os.read(descriptor, max(status.st_size, len(data), 4096))):
                return data, status
            data += more
        raise OSError(errno.EFBIG, "File too large")
    finally:
        os.close(descriptor)
