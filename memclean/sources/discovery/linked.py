"""Notice a store that a project's link puts outside the project."""

import os
from pathlib import Path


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
