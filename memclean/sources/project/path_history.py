"""What became of the paths that a repository once had."""

from collections import Counter, defaultdict
from typing import NamedTuple

from memclean.model.project import Commit, StalePath
from memclean.model.snapshot import folders_above
from memclean.sources.project.path_set import PathSet
from memclean.sources.project.repository import MOST_COMMITS, Repository
from memclean.system.git import GitError


class _Removal(NamedTuple):
    age: int
    """0 for the newest commit."""
    commit: Commit
    files: list[str]
    """All that the commit took away, by deleting or by renaming."""


class PathHistory:
    """Deletions are cheap to list. Renames are not, so they are sought only where needed."""

    def __init__(self, repository: Repository) -> None:
        self.present = PathSet(repository.files())
        self._removals: dict[str, list[_Removal]] = defaultdict(list)
        self._renames: dict[str, dict[str, str]] = {}
        self._fates: dict[str, StalePath | None] = {}
        self._emptied: dict[str, _Removal] = {}
        commits = repository.commits()
        self.lacks_contents = False
        """If so, a deletion cannot be told from a move with edits, and none is reported."""
        self.is_cut_short = len(commits) >= MOST_COMMITS
        deletions = repository.changes(commits, "--no-renames", "--diff-filter=D")
        for age, (commit, changes) in enumerate(deletions):
            removal = _Removal(age, commit, [change.path for change in changes])
            for path in removal.files:
                self._removals[path].append(removal)
                for folder in folders_above(path):
                    self._emptied.setdefault(folder, removal)
        self.removed = PathSet(self._removals)

    def fates(self, paths: list[str], repository: Repository) -> dict[str, StalePath]:
        """Of removed paths. One that git now ignores is a build output, and has none."""
        if new := [path for path in paths if path not in self._fates]:
            ignored = repository.ignored([*new, *(f"{p}/" for p in new if p in self._emptied)])
            wanted = [path for path in new if ignored.isdisjoint((path, f"{path}/"))]
            self._fates |= dict.fromkeys(new) | self._followed(wanted, repository)
        fates = {path: fate for path in paths if (fate := self._fates[path])}
        return {
            path: fate for path, fate in fates.items() if fate.new_path or not self.lacks_contents
        }

    def _followed(self, paths: list[str], repository: Repository) -> dict[str, StalePath]:
        """Follows all chains of renames a step at a time, with one git call for each step."""
        fates = {path: StalePath((), path) for path in paths}
        steps = {path: self._last_removal(path) for path in fates}
        while steps:
            self._find_renames({step.commit.id for step in steps.values()}, repository)
            following = {}
            for path, step in steps.items():
                new_path = self._new_path(fates[path].new_path or path, step)
                fates[path] = StalePath((*fates[path].commits, step.commit), new_path)
                if new_path and (later := self._removal_after(new_path, step, repository)):
                    following[path] = later
                elif new_path and new_path not in self.present:
                    # It went in a merge, so no commit can be named.
                    del fates[path]
            steps = following
        return fates

    def _last_removal(self, path: str) -> _Removal:
        return self._removals[path][0] if path in self._removals else self._emptied[path]

    def _removal_after(self, path: str, step: _Removal, repository: Repository) -> _Removal | None:
        """The next thing to happen to what `step` moved to `path`."""
        later = [removal for removal in self._removals.get(path, ()) if removal.age < step.age]
        if path in self.present:
            # The name is in use, but perhaps by another file than the one that moved there.
            self._find_renames({removal.commit.id for removal in later}, repository)
            return next((r for r in reversed(later) if self._new_path(path, r)), None)
        last = later[-1] if later else self._emptied.get(path)
        return last if last and last.age < step.age else None

    def _new_path(self, path: str, removal: _Removal) -> str | None:
        """A folder has moved if most of its files kept their places below one new folder."""
        renames = self._renames[removal.commit.id]
        if path in renames:
            return renames[path]
        inside = [file for file in removal.files if file.startswith(f"{path}/")]
        moves = ((file.removeprefix(path), renames.get(file, "")) for file in inside)
        folders = Counter(new.removesuffix(tail) for tail, new in moves if new.endswith(tail))
        return next((folder for folder, n in folders.most_common(1) if 2 * n > len(inside)), None)

    def _find_renames(self, commits: set[str], repository: Repository) -> None:
        wanted = sorted(commits - self._renames.keys())
        if not wanted:
            return
        try:
            found = list(repository.changes(wanted, "-M", "-l2000", "--diff-filter=R"))
        except GitError:
            # A partial clone lacks the old contents, but unchanged files can still be matched.
            found = list(repository.changes(wanted, "-M100%", "--diff-filter=R"))
            self.lacks_contents = True
        self._renames.update({commit: {} for commit in wanted})
        for commit, changes in found:
            self._renames[commit.id] = {change.path: change.new_path for change in changes}
