"""Read the project's files and git history. Nothing is ever written there."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from memclean.model.evidence import Progress, Unavailable, no_progress
from memclean.model.location import Location
from memclean.model.project import Project
from memclean.sources.checkout import Checkout, checkout_of
from memclean.sources.project.instructions import read_instructions
from memclean.sources.project.linked_files import notes_linked, project_files_linked
from memclean.sources.project.note_commits import NoteHistory, read_note_history
from memclean.sources.project.path_history import PathHistory
from memclean.sources.project.repository import MOST_COMMITS, Repository, shallow_edge
from memclean.sources.project.stale_paths import find_stale_paths
from memclean.sources.project.targets import check_targets
from memclean.store.store import Store
from memclean.system.git import GitError

__all__ = ["check_targets", "read_project"]

T = TypeVar("T")


def read_project(
    location: Location, store: Store, progress: Progress = no_progress
) -> Project | Unavailable:
    """Cheap to call again with a revised store: git is asked anew only when HEAD has moved."""
    if location.project is None or not os.path.isdir(location.project):
        reason = "could not check paths: the project's folder was not found (use --project)"
        return Unavailable("project", reason)
    root = location.project.resolve()
    progress("Reading the project", 0, 0)
    project = Project(str(root), read_instructions(root, location.root, location.is_shared))
    notes = NoteHistory()
    # Without its commits a note's age is only less certain, and is shown so.
    with suppress(GitError):
        notes = _note_history(location.root, store)
    edited = frozenset(note.path for note in store.memories if notes.is_edited_since(note))
    project = replace(
        project,
        note_commits=notes.writings,
        uncommitted=edited,
        renamed_notes=notes.renames,
        linked_files=project_files_linked(root, store),
        linked_notes=notes_linked(root, location.root, project.instructions),
    )
    try:
        return _with_stale_paths(project, location, store, notes)
    except GitError as error:
        return replace(project, no_history=f"could not check cited paths: {error}")


def _note_history(store_root: Path, store: Store) -> NoteHistory:
    checkout = checkout_of(store_root)
    if checkout is None:
        return NoteHistory()
    repository = Repository(checkout.root)
    with repository.opened():
        return _remembered(
            store, "notes", checkout, lambda: read_note_history(checkout, store_root, repository)
        )


def _with_stale_paths(
    project: Project, location: Location, store: Store, notes: NoteHistory
) -> Project:
    root = Path(project.root)
    checkout = checkout_of(root)
    if checkout is None:
        raise GitError("the project is not a git checkout")
    if checkout.head()[1] is None and not os.path.isdir(checkout.common_folder / "reftable"):
        raise GitError("the project has no commits yet")
    if checkout_of(location.root) != checkout:
        notes = NoteHistory()
    repository = _remembered(store, "repository", checkout, lambda: Repository(checkout.root))
    with repository.opened():
        history = _remembered(store, "paths", checkout, lambda: PathHistory(repository))
        stale = find_stale_paths(store, location, root, history, notes)
    part = _part_read(checkout, history)
    gap = part and f"cited paths were checked only against {part}"
    return replace(project, stale_paths=stale, no_history=gap)


def _part_read(checkout: Checkout, history: PathHistory) -> str | None:
    if history.is_cut_short:
        return f"the newest {MOST_COMMITS:,} commits"
    if history.unreadable:
        return "a partial clone"
    return "a shallow clone" if shallow_edge(checkout) else None


def _remembered(store: Store, name: str, checkout: Checkout, read: Callable[[], T]) -> T:
    """A failure is remembered too, so that a slow history is waited for only once."""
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
