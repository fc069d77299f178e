"""Find the names that the code defined when a line was written, and has lost since."""

import posixpath
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from memclean.model.evidence import Progress
from memclean.model.project import Commit, LostName
from memclean.sources.project.log import Logged, commits_changing
from memclean.sources.project.repository import Repository
from memclean.text.code_names import Names, defines, is_code_file

Asked = tuple[str, str]
"""A name, and the commit at which a note gave it."""

_MOST_MOVES = 20
_MOST_DEFINITIONS = 5


class NameSearch:
    """Reads each version of a file at most once, however many names and commits are asked about."""

    def __init__(
        self,
        repository: Repository,
        log: Sequence[Logged],
        store_folder: str | None,
        progress: Progress,
    ) -> None:
        self._repository, self._log, self._progress = repository, log, progress
        self._store = f"{store_folder}/" if store_folder else "/"
        self._ages = {entry.commit.id: age for age, entry in enumerate(log)}

    def lost(self, asked: set[Asked]) -> dict[Asked, LostName]:
        """Return what became of those absent names that the code had at their commits."""
        places = self._definitions({pair for pair in asked if pair[1] in self._ages})
        every_path = {path for entry in self._log for path in entry.paths} if places else ()
        changing = commits_changing(self._log, every_path)
        lost = {}
        for (name, written), paths in places.items():
            ends = [
                LostName(path, commit)
                for path in paths[:_MOST_DEFINITIONS]
                if (commit := self._removal(name, path, self._ages[written], changing))
            ]
            if ends:
                lost[name, written] = min(ends, key=lambda end: self._ages[end.commit.id])
        return lost

    def absent(self, wanted: set[str]) -> set[str]:
        """Return the names that no code file has at HEAD."""
        names = Names({*wanted, *map(_other_visibility, wanted)})
        files = [(path, file) for path, file in self._repository.blobs() if self._is_code(path)]
        contents = self._repository.read_all([file for _, file in files])
        for done, ((path, _), data) in enumerate(zip(files, contents, strict=True)):
            if not names.left:
                break
            self._progress("Searching the code", done, len(files))
            held = names.held_by(path, data)
            names.left -= {*held, *map(_other_visibility, held)}
        return names.left & wanted

    def _definitions(self, asked: set[Asked]) -> dict[Asked, list[str]]:
        """Return the files that defined each name at its commit, if any did."""
        given: dict[str, list[str]] = defaultdict(list)
        for name, commit in sorted(asked):
            given[name].append(commit)
        names = Names(set(given))
        places: dict[Asked, list[str]] = defaultdict(list)
        commits = sorted({commit for _, commit in asked}, key=self._ages.__getitem__, reverse=True)
        versions = list(self._former_versions(commits))
        files = self._repository.find_all([blob for _, blob, _ in versions]) if versions else []
        contents = self._repository.read_all(files)
        for done, ((path, _, holding), data) in enumerate(zip(versions, contents, strict=True)):
            self._progress("Searching the code's history", done, len(versions))
            for name in names.held_by(path, data):
                pairs = [(name, c) for c in given[name] if c in holding]
                if pairs and defines(name, data):
                    for pair in pairs:
                        places[pair].append(path)
        return places

    def _former_versions(self, commits: list[str]) -> Iterator[tuple[str, str, list[str]]]:
        """Yield each version that HEAD lacks: its path, its blob and the commits that have it."""
        since: dict[str, int] = {}
        for step, changes in enumerate(self._repository.steps([*commits, self._log[0].commit.id])):
            for change in changes:
                if change.status != "A" and self._is_code(change.path):
                    yield (
                        change.path,
                        change.old_blob,
                        commits[since.get(change.path, 0) : step + 1],
                    )
                since[change.path] = step + 1

    def _removal(
        self, name: str, path: str, age: int, changing: Mapping[str, list[Commit]]
    ) -> Commit | None:
        """Return the commit that took its definition out, following it from file to file."""

        def has(commit: str, file: str) -> bool:
            data = self._repository.read(self._repository.find(f"{commit}:{file}"))
            return bool(data and defines(name, data))

        for _ in range(_MOST_MOVES):
            commits = changing.get(path, [])
            later = [commit for commit in reversed(commits) if self._ages[commit.id] < age]
            # Bisection finds one at which the name goes. On parallel branches it may be misled.
            first = bisect_left(later, True, key=lambda commit: not has(commit.id, path))
            losing = (c for c in later[first:] + later[:first] if not has(c.id, path))
            if not (commit := next((c for c in losing if has(f"{c.id}^", path)), None)):
                return None
            age = self._ages[commit.id]
            others = filter(self._is_code, _likely_places(path, self._log[age]))
            if not (path := next((file for file in others if has(commit.id, file)), "")):
                return commit
        return None

    def _is_code(self, path: str) -> bool:
        return is_code_file(path) and not path.startswith(self._store)


def _other_visibility(name: str) -> str:
    """Go and C# export `parseSpec` as `ParseSpec`. Whoever seeks the one finds the other."""
    is_camel_case = name.isalnum() and not name[1:].isupper()
    return name[0].swapcase() + name[1:] if is_camel_case else name


def _likely_places(path: str, entry: Logged) -> list[str]:
    """Return the files of its kind that the commit wrote, those of its name first."""
    name, kind = posixpath.basename(path), posixpath.splitext(path)[1]
    written = sorted(file for file in {*entry.paths} - {*entry.deleted} if file.endswith(kind))
    return sorted(written, key=lambda file: posixpath.basename(file) != name)
