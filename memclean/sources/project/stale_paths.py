"""Hold the paths that notes cite against the project's history."""

import os
import posixpath
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from memclean.model.machine import Location
from memclean.model.project import StalePath
from memclean.sources.project.note_commits import NoteHistory
from memclean.sources.project.path_history import PathHistory
from memclean.sources.project.versions import with_versions
from memclean.store.citations import citations_of
from memclean.store.document import Document
from memclean.system.folders import is_on_another_share


class _Reading(NamedTuple):
    path: str
    """From the repository's root."""
    respell: Callable[[str], str]
    """Spells another such path in the same way."""
    is_shortened: bool = False


class _Reader(Struct, frozen=True):
    """Works out which removed path a citation means, if it cannot mean anything present."""

    history: PathHistory
    root: Path
    project: Path
    store: Path
    is_shared: bool
    """Every project loads the store, so only an absolute path surely means this one."""
    only_files: dict[str, str]
    """The removed file that each name without a folder can only mean."""

    def reading(self, cited: str, note_folder: str) -> _Reading | None:
        path = cited.replace("\\", "/").rstrip("/")
        if not self.history.removed.has_name(path.rpartition("/")[2]):
            return None
        if is_on_another_share(path, self.root):
            return None
        # Without a slash, a word is taken for a path only if it looks like a file's name.
        if "/" not in cited.replace("\\", "/") and "." not in path[1:]:
            return None
        if path.startswith(("/", "~/")) or os.path.isabs(path):
            return self._absolute(path)
        if self.is_shared:
            return None
        bases = [self.project, self.root]
        bases.insert(0 if path.startswith("../") else 2, self.store / note_folder)
        bases = list(dict.fromkeys(bases))
        exact = next(filter(None, (self._below(base, path) for base in bases)), None)
        reading = exact or self._shortened(path.removeprefix("./"))
        return None if reading and any(os.path.lexists(b / path) for b in bases) else reading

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
        """Read a path as the end of a removed file's path, if it can mean nothing else."""
        if "." not in posixpath.basename(path):
            return None
        if "/" in path:
            meant = self.history.removed.ending_in(path)
        else:
            meant = [self.only_files[path]] if path in self.only_files else []
        if len(meant) != 1 or self.history.present.ending_in(path):
            return None
        reading = self._below(self.root, meant[0])
        return reading and reading._replace(is_shortened=True)

    def _removed(self, place: Path) -> str | None:
        """Links between notes are another rule's business."""
        try:
            inside = place.relative_to(self.root).as_posix()
        except ValueError:
            return None
        if inside not in self.history.removed or inside in self.history.present:
            return None
        is_note = place.is_relative_to(self.store) and not self.project.is_relative_to(self.store)
        return None if is_note or os.path.lexists(place) else inside


def find_stale_paths(
    documents: Sequence[Document],
    location: Location,
    project: Path,
    history: PathHistory,
    notes: NoteHistory,
) -> dict[str, dict[str, StalePath]]:
    """Find the cited paths that were moved or deleted.

    By note, then by the path as it is spelled. `notes` is from the project's own repository.
    """
    root = history.repository.root
    inside = location.root.relative_to(root).as_posix() if root in location.root.parents else None
    spelled = {cited.path for note in documents for cited in citations_of(note)}
    only_files = history.only_files_named(spelled, inside)
    reader = _Reader(history, root, project, location.root, location.is_shared, only_files)
    reading_of = cache(reader.reading)
    readings = {
        (note.path, cited.path): reading
        for note in documents
        for cited in citations_of(note)
        if (reading := reading_of(cited.path, note.folder))
    }
    paths = sorted({reading.path for reading in readings.values()})
    fates = history.fates(paths, inside)
    stale: dict[str, dict[str, StalePath]] = {}
    for (note, cited), reading in readings.items():
        fate = fates.get(reading.path)
        # src/main.rs may have left the root and still be short for crates/cli/src/main.rs.
        namesakes = history.present.ending_in(cited.rstrip("/"))
        if fate and (not namesakes or fate.new_path in namesakes):
            paths = [reading.path] if "/" in cited else history.removed.named(cited)
            fate = with_versions(fate, [reading.path, *paths], note, notes, history.repository)
            new_path = fate.new_path and _in_style_of(cited, reading.respell(fate.new_path))
            fate = replace(fate, new_path=new_path, is_shortened=reading.is_shortened)
            stale.setdefault(note, {})[cited] = fate
    return stale


def _in_style_of(cited: str, path: str) -> str:
    path += "/" if cited.endswith(("/", "\\")) else ""
    return path.replace("/", "\\") if "\\" in cited else path
