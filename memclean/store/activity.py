"""What the project has done since a note last changed."""

from bisect import bisect_right
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from memclean.model.project import Commit, Project
from memclean.store.age import age_of
from memclean.store.citations import citations_of
from memclean.store.document import Document
from memclean.store.store import Store


class Touching(NamedTuple):
    commit: Commit
    paths: tuple[str, ...]
    """The cited files that it changed, as the note spells them."""


class Activity(NamedTuple):
    since: datetime
    """When the note last changed."""
    commits: tuple[Commit, ...]
    """Newest first, without those that only changed the store."""
    touching: tuple[Touching, ...]
    """Those of the commits that changed a file which the note cites."""


def activity_of(store: Store, note: Document) -> Activity | None:
    """Return None if the project's history or the note's date is unknown."""
    project, changed = store.evidence.project, age_of(store, note).changed
    if not (project and project.commits and changed):
        return None
    paths: dict[Commit, list[str]] = defaultdict(list)
    for path in dict.fromkeys(cited.path for cited in citations_of(note)):
        for commit in project.touches.get(path, ()):
            if commit.when > changed.latest:
                paths[commit].append(path)
    newest_first = sorted(paths, key=lambda commit: commit.when, reverse=True)
    touching = tuple(Touching(commit, tuple(paths[commit])) for commit in newest_first)
    return Activity(changed.when, commits_after(project, changed.latest), touching)


def commits_after(project: Project, moment: datetime) -> tuple[Commit, ...]:
    """Return them newest first."""
    first = bisect_right(project.commits, moment, key=lambda commit: commit.when)
    return project.commits[first:][::-1]
