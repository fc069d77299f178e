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
from memclean.sources.project.note_commits import read_note_history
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
    project = Project(str(root), read_instructions(root, location.root))
    # Without its commits a note's age is only less certain, and is shown so.
    with suppress(GitError):
        project = _with_note_commits(project, location.root, store)
    try:
        return _with_stale_paths(project, location.root, store)
    except GitError as error:
        return replace(project, no_history=f"could not check cited paths: {error}")


def _with_note_commits(project: Project, store_root: Path, store: Store) -> Project:
    checkout = checkout_of(store_root)
    if checkout is None:
        return project
    history = _remembered(
        store,
        "notes",
        checkout,
        lambda: read_note_history(checkout, store_root, Repository(checkout.root)),
    )
    edited = frozenset(note.path for note in store.memories if history.is_edited_since(note))
    return replace(project, note_commits=history.commits, uncommitted=edited)


def _with_stale_paths(project: Project, store_root: Path, store: Store) -> Project:
    root = Path(project.root)
    checkout = checkout_of(root)
    if checkout is None:
        raise GitError("the project is not a git checkout")
    if checkout.head()[1] is None and not os.path.isdir(checkout.common_folder / "reftable"):
        raise GitError("the project has no commits yet")
    repository = Repository(checkout.root)
    history = _remembered(store, "paths", checkout, lambda: PathHistory(repository))
    stale = find_stale_paths(store, store_root, root, history, repository)
    part = _part_read(checkout, history)
    gap = part and f"cited paths were checked only against {part}"
    return replace(project, stale_paths=stale, no_history=gap)


def _part_read(checkout: Checkout, history: PathHistory) -> str | None:
    if history.is_cut_short:
        return f"the newest {MOST_COMMITS:,} commits"
    if history.lacks_contents:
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
