"""Read the project's files and git history."""

from memclean.model.evidence import Progress, Unavailable, no_progress
from memclean.model.location import Location
from memclean.model.project import Project
from memclean.store.store import Store


def read_project(
    location: Location, store: Store, progress: Progress = no_progress
) -> Project | Unavailable:
    return Unavailable("project", "projects are not read yet")


def check_targets(location: Location, store: Store) -> dict[str, bool]:
    return {}
