"""Look at files outside the store. What cannot be read is None or empty."""

import json
import os
from pathlib import Path
from typing import Any

from memclean.text.encoding import decode

MOST_BYTES = 4 * 1024 * 1024


def small_text(path: str | Path, most_bytes: int = MOST_BYTES) -> str | None:
    """The start of a regular file, however it was saved. Secrets are not masked."""
    try:
        # Opening a FIFO would wait for ever.
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            return decode(file.read(most_bytes)).text
    except (OSError, ValueError):
        return None


def json_object(text: str | None) -> dict[str, Any]:
    try:
        value = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
