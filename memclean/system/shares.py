"""Tell a path that Windows would look up on another machine."""

import os
import re
import sys
from pathlib import Path


def is_on_another_share(path: str | Path, start: Path) -> bool:
    """Tell a UNC or device path that leaves the share or drive of `start`.

    Even a `stat` of one signs the user in to the host that it names, so no text may lead there.
    """
    is_share = sys.platform == "win32" and re.match(r"[\\/][\\/?]", os.fspath(path)) is not None
    return is_share and not Path(path).is_relative_to(start.anchor)
