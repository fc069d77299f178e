"""Which working directories share a store."""

import os
import unicodedata
from pathlib import Path

from memclean.model.machine import Location
from memclean.sources.checkout import checkout_of
from memclean.sources.slug import all_project_folders, comparable_slug, project_folders
from memclean.system.folders import claude_folder
from memclean.system.native import is_link


class WorkingDirectories:
    """The working directories whose transcripts bear on a store.

    Memory is kept per repository, but transcripts per working directory.
    """

    def __init__(self, location: Location) -> None:
        project, store = location.project, location.root
        self._checkout = checkout_of(project) if project else None
        self.roots = [project] if project else []
        if self._checkout:
            self.roots += [self._checkout.main_root, *self._checkout.worktrees]

        self._all_folders = all_project_folders()
        # A subagent's user-wide store serves every project, as a shared one does.
        is_subagents = store.parent == (claude_folder() / "agent-memory").resolve()
        self._is_everywhere = is_subagents or location.is_shared
        owners = [folder for folder in self._all_folders if _links_to(folder / "memory", store)]
        above = [store.parent] if store.name == "memory" else []
        self._named = [*above, *owners, *(f for root in self.roots for f in project_folders(root))]
        self._slugs = {comparable_slug(root) for root in self.roots}
        # The slug cannot be reversed, so it stands in for the project only when that is unknown.
        self._stand_ins = (
            set() if project else {comparable_slug(folder.name) for folder in self._named}
        )
        self._known: dict[str, bool] = {}

    @property
    def identity(self) -> list[str]:
        """A value that changes when `holds` may answer otherwise."""
        return sorted({*map(str, self.roots), *self._stand_ins})

    def own_folders(self) -> list[Path]:
        """Folders whose every transcript counts. Older releases kept underscores in a slug."""
        if self._is_everywhere:
            return self._all_folders
        twins = (
            folder for folder in self._all_folders if comparable_slug(folder.name) in self._slugs
        )
        return list(dict.fromkeys([*self._named, *twins]))

    def possible_folders(self) -> list[Path]:
        """Folders named like a sub-folder's, which `app-v2` beside `app` is too."""
        starts = tuple(f"{slug}-" for slug in self._slugs) if self._checkout else ()
        own = set(self.own_folders())
        return [
            f
            for f in self._all_folders
            if f not in own and comparable_slug(f.name).startswith(starts)
        ]

    def holds(self, directory: str) -> bool:
        if directory not in self._known:
            self._known[directory] = self._holds(directory)
        return self._known[directory]

    def _holds(self, directory: str) -> bool:
        if self._is_everywhere or comparable_slug(directory) in self._stand_ins:
            return True
        if not os.path.isabs(directory) or not directory.isprintable():
            return False
        path = Path(os.path.realpath(directory))
        if self._checkout is None:
            return _composed(path) in map(_composed, self.roots)
        # A repository nested in this one has a store of its own.
        checkout = checkout_of(path)
        if checkout and checkout.common_folder == self._checkout.common_folder:
            return True
        return path in self.roots


def _links_to(path: Path, store: Path) -> bool:
    try:
        return is_link(path.lstat()) and Path(os.path.realpath(path)) == store
    except OSError:
        return False


def _composed(path: Path) -> str:
    return unicodedata.normalize("NFC", os.path.normcase(path))
