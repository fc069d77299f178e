"""Read the project's files and git history. Nothing is ever written there."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from memclean.agents.catalogue import agent_named
from memclean.model.evidence import Progress, no_progress
from memclean.model.machine import Location
from memclean.model.project import Project
from memclean.sources.checkout import Checkout, checkout_of
from memclean.sources.machine import LocalMachine
from memclean.sources.project.cache import Cache, Tip
from memclean.sources.project.copies import committed_texts, find_copies
from memclean.sources.project.history import ProjectHistory
from memclean.sources.project.instructions import read_instructions
from memclean.sources.project.linked_files import (
    files_unknown,
    names_shared,
    notes_linked,
    project_files_linked,
)
from memclean.sources.project.note_commits import NoteHistory, read_note_history
from memclean.sources.project.on_demand import read_on_demand
from memclean.sources.project.path_history import PathHistory
from memclean.sources.project.repository import MOST_COMMITS, Repository, shallow_edge
from memclean.sources.project.stale_paths import find_stale_paths
from memclean.sources.project.unstaged import is_in_hook, unstaged_links
from memclean.store.passages import citing
from memclean.store.store import Store
from memclean.system.git import GitError

T = TypeVar("T")


def read_project(
    root: Path, location: Location, store: Store, progress: Progress = no_progress
) -> Project:
    """Gather what the files and history of the project at `root` say about a store.

    Cheap to call again with a revised store: git is asked anew only when HEAD has moved.
    """
    progress("Reading the project", 0, 0)
    agent = agent_named(location.kept_by)
    files = agent.instructions(LocalMachine(root)) if agent else None
    project = Project(str(root), read_instructions(root, location.root, location.is_shared, files))
    if Cache not in store.carried:
        store.carried[Cache] = Cache(location.root)
    cache: Cache = store.carried[Cache]
    notes = NoteHistory()
    # Without its commits a note's age is only less certain, and is shown so.
    with suppress(GitError):
        notes = _note_history(location.root, store, cache)
    edited = frozenset(note.path for note in store.memories if notes.is_edited_since(note))
    project = replace(
        project,
        on_demand=read_on_demand(root, location, store, project.instructions)
        if files is None
        else (),
        note_commits=notes.writings,
        uncommitted=edited,
        unstaged_links=_unstaged_links(location.root, store),
        renamed_notes=notes.renames,
        linked_files=project_files_linked(root, store),
        shared_names=names_shared(root, location.root, store),
        copies={}
        if location.is_shared
        else find_copies(root, location.root, store, partial(_earlier_texts, root, store)),
        linked_notes=notes_linked(root, location.root, project.instructions),
        unknown_files=files_unknown(root, store),
    )
    try:
        return _with_history(project, location, store, notes, cache, progress)
    except GitError as error:
        return replace(project, no_history=f"could not check cited paths: {error}")
    finally:
        cache.save()


def _note_history(store_root: Path, store: Store, cache: Cache) -> NoteHistory:
    checkout = checkout_of(store_root)
    if checkout is None:
        return NoteHistory()

    def read() -> NoteHistory:
        known, tip = cache.known, Tip.of(checkout)
        repository = _repository(store, checkout)
        with repository.opened():
            if known.notes_tip != tip or not tip.head:
                known.notes = read_note_history(checkout, store_root, repository)
                known.notes_tip = tip
            else:
                repository.recall_secrets(chain.from_iterable(known.notes.commits.values()))
        return known.notes

    return _remembered(store, "notes", checkout, read)


def _earlier_texts(root: Path, store: Store, file: Path) -> list[str]:
    if (checkout := checkout_of(root)) and file.is_relative_to(checkout.root):
        repository, path = _repository(store, checkout), file.relative_to(checkout.root).as_posix()
        read = partial(committed_texts, repository, path)
        # A git that fails here also fails to give the history, which is reported.
        with suppress(GitError), repository.opened():
            return _remembered(store, f"texts of {path}", checkout, read)
    return []


def _unstaged_links(store_root: Path, store: Store) -> frozenset[tuple[str, str]]:
    if is_in_hook() and (checkout := checkout_of(store_root)):
        repository = _repository(store, checkout)
        # A git that fails here also fails to give the history, which is reported.
        with suppress(GitError), repository.opened():
            return unstaged_links(checkout, store_root, store, repository)
    return frozenset()


def _with_history(
    project: Project,
    location: Location,
    store: Store,
    notes: NoteHistory,
    cache: Cache,
    progress: Progress,
) -> Project:
    root = Path(project.root)
    checkout = checkout_of(root)
    if checkout is None:
        raise GitError("the project is not a git checkout")
    if checkout.head()[1] is None and not os.path.isdir(checkout.common_folder / "reftable"):
        raise GitError("the project has no commits yet")
    if checkout_of(location.root) != checkout:
        notes = NoteHistory()
    repository = _repository(store, checkout)
    with repository.opened():
        read = partial(ProjectHistory, checkout, repository, location.root, cache, progress)
        history = _remembered(store, "history", checkout, read)
        paths = history.paths(store)
        stale = find_stale_paths(citing(store, project), location, root, paths, notes)
        part = _part_read(checkout, history, paths)
        project = replace(
            project,
            stale_paths=stale,
            unknown_files=frozenset(filter(history.never_had, project.unknown_files)),
            no_history=part and f"cited paths were checked only against {part}",
        )
        # What every project loads may speak of any project's commits and code.
        if location.is_shared:
            return project
        touches = history.touches(store, root)
        project = replace(project, commits=history.commits, merges=history.merges, touches=touches)
        dated = store.revised(evidence=replace(store.evidence, project=project))
        try:
            return replace(project, lost_names=history.lost_names(dated, notes, progress))
        except GitError as error:
            gap = project.no_history or f"could not check the names of code: {error}"
            return replace(project, no_history=gap)


def _part_read(checkout: Checkout, history: ProjectHistory, paths: PathHistory) -> str | None:
    if len(history.log) >= MOST_COMMITS:
        return f"the newest {MOST_COMMITS:,} commits"
    if paths.unreadable:
        return "a partial clone"
    return "a shallow clone" if shallow_edge(checkout) else None


def _repository(store: Store, checkout: Checkout) -> Repository:
    return _remembered(store, str(checkout.root), checkout, lambda: Repository(checkout.root))


def _remembered(store: Store, name: str, checkout: Checkout, read: Callable[[], T]) -> T:
    """Call `read` once for each HEAD. A failure is remembered too, and so waited for once."""
    key, state = (_remembered, name), (checkout, checkout.head())
    if store.carried.get(key, (None,))[0] != state:
        try:
            store.carried[key] = (state, read())
        except GitError as error:
            store.carried[key] = (state, error)
    result: T | GitError = store.carried[key][1]
    if isinstance(result, GitError):
        raise result
    return result
