"""Check a path that a person, the environment or a link in a project gave."""

import os
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.text.lazy_regex import lazy_regex

_FORBIDDEN = lazy_regex(r"[\x00-\x1f\x7f-\x9f`]|\$\(")


def checked(text: str, origin: str) -> str:
    """The path, unless it looks like a command. No shell sees it, but that is a mistake."""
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


def link_caution(place: Path, project: Path) -> str | None:
    """Why to ask before writing to `place`, a path whose links are not resolved yet.

    Git keeps links, so a clone can aim its `memory-bank` at any folder on the machine.
    """
    is_persons_own = Path.home().is_relative_to(project)
    if is_persons_own or not place.is_relative_to(project):
        return None
    target = Path(os.path.realpath(place))
    if target.is_relative_to(os.path.realpath(project)):
        return None
    return f"{place} leads out of the project, and only that link makes {target} the store."
