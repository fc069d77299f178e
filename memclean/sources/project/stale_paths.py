"""Hold the paths that notes cite against the project's history."""

import os
import posixpath
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from memclean.model.project import StalePath
from memclean.sources.project.path_history import PathHistory
from memclean.sources.project.repository import Repository
from memclean.store.citations import citations_of
from memclean.store.store import Store


class _Reading(NamedTuple):
    path: str
    """From the repository's root."""
    respell: Callable[[str], str]
    """Spells another such path in the same way."""


class _Reader(Struct, frozen=True):
    """Works out which removed path a citation means, if it cannot mean anything present."""

    history: PathHistory
    root: Path
    project: Path
    store: Path

    def reading(self, cited: str, note_folder: str) -> _Reading | None:
        path = cited.replace("\\", "/").rstrip("/")
        if not self.history.removed.has_name(path.rpartition("/")[2]):
            return None
        # Without a slash, a word is taken for a path only if it looks like a file's name.
        if "/" not in cited.replace("\\", "/") and "." not in path[1:]:
            return None
        if path.startswith(("/", "~/")) or os.path.isabs(path):
            return self._absolute(path)
        bases = [self.project, self.root]
        bases.insert(0 if path.startswith("../") else 2, self.store / note_folder)
        if any(os.path.lexists(base / path) for base in bases):
            return None
        exact = next(filter(None, (self._below(base, path) for base in bases)), None)
        return exact or self._shortened(path.removeprefix("./"))

    def _absolute(self, path: str) -> _Reading | None:
        """A route, or a path of another machine, does not lie in the checkout."""
        place = Path(os.path.expanduser(path))
        inside = self._removed(Path(os.path.realpath(place)))
        if inside is None or not path.endswith(f"/{inside}"):
            return None
        return _Reading(inside, lambda new: path.removesuffix(inside) + new)

    def _below(self, base: Path, path: str) -> _Reading | None:
        inside = self._removed(Path(os.path.normpath(base / path)))
        if inside is None or ("/" not in path and self.history.present.has_name(path)):
            return None
        dot = "./" if path.startswith("./") else ""
        return _Reading(
            inside, lambda new: dot + Path(os.path.relpath(self.root / new, base)).as_posix()
        )

    def _shortened(self, path: str) -> _Reading | None:
        """Only a file that is named with a folder, and only if it can mean nothing else."""
        if "/" not in path or "." not in posixpath.basename(path):
            return None
        meant = self.history.removed.ending_in(path)
        if len(meant) != 1 or self.history.present.ending_in(path):
            return None
        return self._below(self.root, meant[0])

    def _removed(self, place: Path) -> str | None:
        """Links between notes are another rule's business."""
        if not place.is_relative_to(self.root) or os.path.lexists(place):
            return None
        if place.is_relative_to(self.store) and not self.project.is_relative_to(self.store):
            return None
        inside = place.relative_to(self.root).as_posix()
        return (
            inside
            if inside in self.history.removed and inside not in self.history.present
            else None
        )


def find_stale_paths(
    store: Store, store_root: Path, project: Path, history: PathHistory, repository: Repository
) -> dict[str, dict[str, StalePath]]:
    reading_of = cache(_Reader(history, repository.root, project, store_root).reading)
    readings = {
        (note.path, cited.path): reading
        for note in store.memories
        for cited in citations_of(note)
        if (reading := reading_of(cited.path, note.folder))
    }
    paths = sorted({reading.path for reading in readings.values()})
    fates = history.fates(paths, repository)
    stale: dict[str, dict[str, StalePath]] = {}
    for (note, cited), reading in readings.items():
        fate = fates.get(reading.path)
        # src/main.rs may have left the root and still be short for crates/cli/src/main.rs.
        namesakes = history.present.ending_in(cited.rstrip("/"))
        if fate and (not namesakes or fate.new_path in namesakes):
            new_path = fate.new_path and _in_style_of(cited, reading.respell(fate.new_path))
            stale.setdefault(note, {})[cited] = replace(fate, new_path=new_path)
    return stale


def _in_style_of(cited: str, path: str) -> str:
    path += "/" if cited.endswith(("/", "\\")) else ""
    return path.replace("/", "\\") if "\\" in cited else path
