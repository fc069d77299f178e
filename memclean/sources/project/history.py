"""A project's history at one HEAD, held against what the notes cite."""

import os
import posixpath
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from memclean.model.evidence import Progress
from memclean.model.project import STAGED, Commit, LostName, Merge
from memclean.model.snapshot import short_digest
from memclean.sources.checkout import Checkout
from memclean.sources.project.cache import Cache, Tip
from memclean.sources.project.log import commits_changing, logged, merges_in, read_log, work_in
from memclean.sources.project.lost_names import NameSearch
from memclean.sources.project.note_commits import NoteHistory
from memclean.sources.project.path_history import PathHistory
from memclean.sources.project.repository import FileChange, Repository
from memclean.store.age import age_of
from memclean.store.citations import citations_of
from memclean.store.code_names import code_names_of
from memclean.store.document import Document
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.system.git import GitError


class ProjectHistory:
    """What the cache knows is not asked again. Call it while the repository is open."""

    def __init__(
        self,
        checkout: Checkout,
        repository: Repository,
        store_root: Path,
        cache: Cache,
        progress: Progress,
    ) -> None:
        self.repository, self._checkout, self._cache = repository, checkout, cache
        is_inside = checkout.root in store_root.parents
        self._store_folder = store_root.relative_to(checkout.root).as_posix() if is_inside else None
        known, tip = cache.known, Tip.of(checkout)
        if known.tip != tip or not tip.head:
            # Where a shallow clone ends, a commit seems to add every file.
            reusable = known.log if known.tip and known.tip.edge == tip.edge else []
            known.log, known.files = read_log(repository, reusable, progress), repository.files()
            known.tip, known.still_named, known.is_absent, known.lost = tip, {}, {}, {}
        self.log = known.log
        repository.recall_secrets(entry.commit for entry in self.log)
        self._committed = PathHistory(
            repository, self.log, known.files, known.moves, known.still_named
        )
        self._with_staged: tuple[list[FileChange], PathHistory] | None = None
        self._failure: GitError | None = None

    @cached_property
    def commits(self) -> tuple[Commit, ...]:
        return work_in(self.log, self._store_folder)

    @cached_property
    def merges(self) -> dict[int, Merge]:
        return merges_in(self.log)

    def paths(self, store: Store) -> PathHistory:
        """Return the history of paths, with what is staged if a cited file has left the disk."""
        cited = {cited.path for document in _read(store) for cited in citations_of(document)}
        names = {posixpath.basename(path.replace("\\", "/").rstrip("/")) for path in cited}
        tracked = (path for name in names for path in self._committed.present.named(name))
        if all(os.path.lexists(f"{self._checkout.root}/{path}") for path in tracked):
            return self._committed
        if not (staged := self.repository.stage(self._checkout.git_folder)):
            return self._committed
        if not self._with_staged or self._with_staged[0] != staged:
            entry = logged(Commit(STAGED, store.now, ""), staged)
            files = {*self._cache.known.files, *entry.paths} - set(entry.deleted)
            # What is staged is no commit, so its moves must stay out of the cache.
            moves = dict(self._cache.known.moves)
            named = self._cache.known.still_named
            paths = PathHistory(self.repository, [entry, *self.log], files, moves, named)
            self._with_staged = staged, paths
        return self._with_staged[1]

    def never_had(self, path: str) -> bool:
        """Whether no file or folder ever had this path's name."""
        name = posixpath.basename(path)
        return not (
            self._committed.present.has_name(name) or self._committed.removed.has_name(name)
        )

    def touches(self, store: Store, project: Path) -> dict[str, tuple[Commit, ...]]:
        """Return the commits that changed each cited file outside the store."""
        spelled = {cited.path for note in store.memories for cited in citations_of(note)}
        base = project.relative_to(self._checkout.root).as_posix()
        meant = {cited: path for cited in spelled if (path := self._file_meant(cited, base))}
        commits = commits_changing(self.log, meant.values())
        return {cited: tuple(commits[path]) for cited, path in meant.items() if commits[path]}

    def _file_meant(self, cited: str, base: str) -> str | None:
        """Return the path from the root, unless the citation could mean several files."""
        path = os.path.expanduser(cited).replace("\\", "/")
        path = path.removeprefix(f"{self._checkout.root.as_posix()}/").removeprefix("./")
        for paths in (self._committed.present, self._committed.removed):
            if paths.has_name(posixpath.basename(path)):
                exact = [p for p in (posixpath.normpath(f"{base}/{path}"), path) if p in paths]
                if meant := exact[:1] or paths.ending_in(path):
                    is_note = meant[0].startswith(f"{self._store_folder}/")
                    return None if is_note or meant[1:] else meant[0]
        return None

    def lost_names(
        self, store: Store, notes: NoteHistory, progress: Progress
    ) -> dict[tuple[str, str, str], LostName]:
        """Return the lost names by file, name and line. `notes` is from this repository."""
        if self._failure:
            raise self._failure
        try:
            return self._lost_names(store, notes, progress)
        except GitError as error:
            # A slow search is waited for only once.
            self._failure = error
            raise

    def _lost_names(
        self, store: Store, notes: NoteHistory, progress: Progress
    ) -> dict[tuple[str, str, str], LostName]:
        known = self._cache.known
        given = [
            (document, named) for document in _read(store) for named in code_names_of(document)
        ]
        search = NameSearch(self.repository, self.log, self._store_folder, progress)
        if new := {named.name for _, named in given} - known.is_absent.keys():
            absent = search.absent(new)
            known.is_absent |= {name: name in absent for name in new}
        lines = {
            (document.path, named.name, document.lines[document.line_at(named.start) - 1])
            for document, named in given
            if known.is_absent[named.name]
        }
        dated = {
            path: [] if path in notes.commits else list(self._near(store, store.documents[path]))
            for path in {path for path, _, _ in lines}
        }
        keys = {line: short_digest(*line, *dated[line[0]]) for line in lines}
        asked = {
            (path, name, text): dated[path] or self._writing(path, text, notes)
            for (path, name, text), key in keys.items()
            if key not in known.lost
        }
        if asked:
            lost = search.lost({(line[1], commit) for line in asked for commit in asked[line]})
            for line, commits in asked.items():
                found = (lost.get((line[1], commit)) for commit in commits)
                known.lost[keys[line]] = next(filter(None, found), None)
        return {line: name for line, key in keys.items() if (name := known.lost[key])}

    def _near(self, store: Store, note: Document) -> Iterator[str]:
        """Yield the last commits before the note's own dates."""
        age = age_of(store, note)
        for dated in filter(None, (age.changed, age.written)):
            earlier = (commit for commit in reversed(self.commits) if commit.when <= dated.latest)
            if commit := next(earlier, None):
                yield commit.id

    def _writing(self, path: str, line: str, notes: NoteHistory) -> list[str]:
        """Return the commit that first wrote the line, if it is committed."""
        wanted = line.strip().encode(errors="replace")
        for commit, blob in zip(
            notes.commits.get(path, ()), notes.blobs.get(path, ()), strict=True
        ):
            if wanted in (self.repository.contents(self.repository.find(blob)) or b""):
                return [commit.id]
        return []


def _read(store: Store) -> list[Document]:
    return store.having(*INDEX_ROLES, *MEMORY_ROLES)
