"""Look for the targets of reference notes."""

import os
from pathlib import Path, PureWindowsPath

from memclean.model.machine import Location
from memclean.store.reference_targets import targets_of
from memclean.store.store import Store
from memclean.system.folders import is_on_another_share


def check_targets(location: Location, store: Store) -> dict[str, bool]:
    """A target that could not be checked is left out."""
    targets = {target for note in store.memories for target in targets_of(note)}
    checked = {target: _is_there(target, location) for target in sorted(targets)}
    return {target: is_there for target, is_there in checked.items() if is_there is not None}


def _is_there(target: str, location: Location) -> bool | None:
    if "\0" in target or is_on_another_share(target, location.root):
        return None
    path = Path(os.path.expanduser(target.replace("\\", "/")))
    if path.root:
        # Notes also write /docs/api.md for a path from the project's root.
        from_root = location.project and not path.drive and location.project / str(path)[1:]
        return _exists(path, from_root) if from_root else _exists(path)
    if PureWindowsPath(target).drive:
        return False
    if _exists(location.root / path):
        return True
    if location.project is None or not os.path.isdir(location.project):
        return None
    return _exists(location.project / path)


def _exists(*places: Path) -> bool | None:
    """Whether any does. Behind a folder that may not be entered, nobody knows."""
    for place in places:
        try:
            place.stat()
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return None
        return True
    return False
