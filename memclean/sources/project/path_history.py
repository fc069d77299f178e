"""What became of the paths that a repository once had."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from memclean.model.project import Commit, StalePath
from memclean.model.snapshot import folders_above
from memclean.sources.project.log import Logged
from memclean.sources.project.path_set import PathSet
from memclean.sources.project.repository import FileChange, Repository
from memclean.system.git import GitError
from memclean.text.markdown.cited_paths import is_source

# git pairs files from 50% up, which also takes in splits, rewrites and shared boilerplate.
_SURE_SIMILARITY = 90
# A name that has been in more folders than this is a common one.
_MOST_PLACES = 4


class _Removal(NamedTuple):
    age: int
    """0 for the newest commit."""
    commit: Commit
    files: Sequence[str]
    """All that the commit took away, by deleting or by renaming."""


class _Move(NamedTuple):
    new_path: str
    is_sure: bool


Moves = dict[str, dict[str, _Move]]
"""By commit, then by the old path."""


class PathHistory:
    """Deletions are cheap to list. Renames are not, so they are sought only where needed."""

    def __init__(
        self,
        repository: Repository,
        log: Sequence[Logged],
        files: Iterable[str],
        moves: Moves,
        still_named: dict[str, bool],
    ) -> None:
        self.repository = repository
        self.present = PathSet(files)
        self.unreadable: Moves = {}
        """Commits whose old contents are lacking, so that an edited move looks like a deletion."""
        self._removals: dict[str, list[_Removal]] = defaultdict(list)
        self._moves = moves
        self._still_named = still_named
        self._fates: dict[str, StalePath | None] = {}
        self._emptied: dict[str, _Removal] = {}
        self._removed_below: Counter[str] = Counter()
        for age, entry in enumerate(entry for entry in log if entry.deleted):
            removal = _Removal(age, entry.commit, entry.deleted)
            for path in removal.files:
                self._removals[path].append(removal)
            for parent, count in Counter(path.rpartition("/")[0] for path in removal.files).items():
                for folder in folders_above(f"{parent}/") if parent else ():
                    self._emptied.setdefault(folder, removal)
                    self._removed_below[folder] += count
        self.removed = PathSet(self._removals)

    def is_folder(self, path: str) -> bool:
        return path in self._emptied and path not in self._removals

    def only_files_named(self, names: Iterable[str], store_folder: str | None) -> dict[str, str]:
        """For each name that just one file ever had, and has no more, return its last such path."""
        places = [self.removed.named(name) for name in names if not self.present.has_name(name)]
        places = [paths for paths in places if len(paths) <= _MOST_PLACES]
        fates = self.fates(sorted(path for paths in places for path in paths), store_folder)
        return {
            posixpath.basename(path): [p for p in (path, *fates[path].later_names) if p in paths][
                -1
            ]
            for paths in places
            for path in paths
            if path in fates and not self.is_folder(path)
            if {path, *fates[path].later_names}.issuperset(paths)
        }

    def fates(self, paths: list[str], store_folder: str | None) -> dict[str, StalePath]:
        """What became of each removed path. One that a build or a run makes is left out."""
        if new := [path for path in paths if path not in self._fates]:
            ignored = self.repository.ignored([*new, *(f"{p}/" for p in new if self.is_folder(p))])
            fates = self._followed([p for p in new if ignored.isdisjoint((p, f"{p}/"))])
            made = self._made_at_run_time(fates, store_folder)
            self._fates |= dict.fromkeys(new) | {p: fates[p] for p in fates.keys() - made}
        return {path: fate for path in paths if (fate := self._fates[path])}

    def _made_at_run_time(self, fates: dict[str, StalePath], store_folder: str | None) -> set[str]:
        """The deleted data files and folders that the project's own files still name."""
        names = {
            path: path if self.is_folder(path) else posixpath.basename(path)
            for path, fate in fates.items()
            if not fate.new_path and not is_source(path)
        }
        if new := sorted(set(names.values()) - self._still_named.keys()):
            found = self.repository.still_named(new, store_folder)
            self._still_named |= {name: any(name in text for text in found) for name in new}
        return {path for path, name in names.items() if self._still_named[name]}

    def _followed(self, paths: list[str]) -> dict[str, StalePath]:
        """Follows all chains of renames a step at a time, with one git call for each step."""
        # A name that was removed twice has stood for two files.
        fates = {p: StalePath((), p, is_sure=len(self._removals.get(p, ())) < 2) for p in paths}
        steps = {path: self._last_removal(path) for path in fates}
        while steps:
            self._find_moves({step.commit.id for step in steps.values()})
            following = {}
            for path, step in steps.items():
                fate = fates.pop(path)
                commits = (*fate.commits, step.commit)
                move = self._move(fate.new_path or path, step)
                if move is None:
                    if step.commit.id not in self.unreadable:
                        fates[path] = StalePath(commits, None, fate.later_names)
                    continue
                if later := self._removal_after(move.new_path, step):
                    following[path] = later
                # Otherwise it went in a merge, so no commit can be named.
                if later or move.new_path in self.present:
                    names = (*fate.later_names, move.new_path)
                    is_sure = fate.is_sure and move.is_sure
                    fates[path] = StalePath(commits, move.new_path, names, is_sure)
            steps = following
        return fates

    def _last_removal(self, path: str) -> _Removal:
        return self._removals[path][0] if path in self._removals else self._emptied[path]

    def _removal_after(self, path: str, step: _Removal) -> _Removal | None:
        """The next thing to happen to what `step` moved to `path`."""
        later = [removal for removal in self._removals.get(path, ()) if removal.age < step.age]
        if path in self.present:
            # The name is in use, but perhaps by another file than the one that moved there.
            self._find_moves({removal.commit.id for removal in later})
            return next((r for r in reversed(later) if self._move(path, r)), None)
        last = later[-1] if later else self._emptied.get(path)
        return last if last and last.age < step.age else None

    def _move(self, path: str, removal: _Removal) -> _Move | None:
        """A folder has moved if most of its files kept their places below one new folder."""
        moves = self.unreadable.get(removal.commit.id) or self._moves.get(removal.commit.id, {})
        if path in moves:
            return moves[path]
        inside = [file for file in removal.files if file.startswith(f"{path}/")]
        moved = ((f.removeprefix(path), moves[f].new_path) for f in inside if f in moves)
        folders = Counter(new.removesuffix(tail) for tail, new in moved if new.endswith(tail))
        for folder, count in folders.most_common(1):
            if 2 * count > len(inside):
                # Not if it lost files at other times, or was merged into another folder.
                is_whole = count == self._removed_below[path]
                is_new = self.repository.find(f"{removal.commit.id}^:{folder}") is None
                return _Move(folder, is_whole and is_new)
        return None

    def _find_moves(self, commits: set[str]) -> None:
        wanted = sorted(commits - self._moves.keys() - self.unreadable.keys())
        moves = self._moves
        if not wanted:
            return
        try:
            found = list(self.repository.changes(wanted, "-M", "-l2000", "--diff-filter=ADR"))
        except GitError:
            if wanted[1:]:
                # One commit that cannot be read must not cost the others their renames.
                for commit_id in wanted:
                    self._find_moves({commit_id})
                return
            # A partial clone lacks the old contents, but unchanged files can still be matched.
            found = list(self.repository.changes(wanted, "-M100%", "--diff-filter=ADR"))
            moves = self.unreadable
        moves.update({commit_id: {} for commit_id in wanted})
        moves.update({commit.id: _moves_in(changes) for commit, changes in found})


def _moves_in(changes: list[FileChange]) -> dict[str, _Move]:
    """Among files with the same text, such as empty ones, git can only guess which went where."""
    left = Counter(change.old_blob for change in changes)
    came = Counter(change.new_blob for change in changes)
    return {
        change.path: _Move(
            change.new_path,
            left[change.old_blob] == came[change.new_blob] == 1 and _is_same_file(change),
        )
        for change in changes
        if change.status == "R"
    }


def _is_same_file(rename: FileChange) -> bool:
    """Whether a rename kept the name and nearly all the text, or the kind and all the text."""
    old, new = PurePosixPath(rename.path), PurePosixPath(rename.new_path)
    if old.name == new.name:
        return rename.similarity >= _SURE_SIMILARITY
    return old.suffix == new.suffix and rename.old_blob == rename.new_blob
