"""Read the project's files and git history."""

import os

from memclean.model.evidence import Progress, Unavailable, no_progress
from memclean.model.location import Location
from memclean.model.project import Project
from memclean.sources.project.instructions import read_instructions
from memclean.store.store import Store


def read_project(
    location: Location, store: Store, progress: Progress = no_progress
) -> Project | Unavailable:
    root = location.project
    if root is None or not os.path.isdir(root):
        return Unavailable("project", "the project's folder was not found; name it with --project")
    return Project(str(root), read_instructions(root, location.root))


def check_targets(location: Location, store: Store) -> dict[str, bool]:
    return {}
