"""Check a path that a person or the environment gave."""

import os
import re
from pathlib import Path

from memclean.model.errors import Blocked

_FORBIDDEN = re.compile(r"[\x00-\x1f\x7f-\x9f`]|\$\(")


def checked(text: str, origin: str) -> str:
    """No shell ever sees a path, but one that looks like a command is a mistake somewhere."""
    if match := _FORBIDDEN.search(text):
        raise Blocked(f"{origin} {text} is refused: it holds {match[0]!r}.")
    return text


def given_path(text: str, origin: str) -> Path:
    """An existing file or folder, with `~` and symlinks resolved."""
    if not text:
        raise Blocked(f"{origin} is empty.")
    try:
        return Path(os.path.realpath(os.path.expanduser(checked(text, origin)), strict=True))
    except FileNotFoundError:
        raise Blocked(f"{origin} {text} does not exist.") from None
    except OSError as error:
        raise Blocked(f"{origin} {text} cannot be opened: {error.strerror}.") from None
