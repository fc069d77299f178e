"""Every store on this machine."""

import os
from contextlib import suppress
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.model.machine import CLAUDE_CODE, Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.other_agents import listed_stores, recorded_projects, stores_within
from memclean.sources.discovery.owners import location_in
from memclean.sources.discovery.project_store import shared_store, store_of_project, subagent_stores
from memclean.sources.discovery.recorded import known_projects, prompted_projects
from memclean.sources.slug import all_project_folders, slug_of
from memclean.sources.small_files import names_in


def all_stores() -> list[Location]:
    located = [location_in(folder) for folder in all_project_folders()]
    with suppress(Blocked):
        if shared := shared_store():
            located.insert(0, Location(shared, is_shared=True, kept_by=CLAUDE_CODE))
    located += listed_stores()
    for folder in _starting_folders(located):
        # One project's bad settings must not hide the other stores.
        with suppress(Blocked):
            located.append(store_of_project(folder))
        located += subagent_stores(folder) if folder != Path.home() else []
        located += stores_within(folder)
    stores: dict[Path, Location] = {}
    for location in [*located, *subagent_stores(None)]:
        stores.setdefault(location.root, location)
    return [location for root, location in stores.items() if os.path.isdir(root)]


def _starting_folders(located: list[Location]) -> list[Path]:
    """Each folder that some agent was started in, with its checkout and that one's worktrees."""
    known = [*(at.project for at in located if at.project), *known_projects()]
    known += [*prompted_projects(), *recorded_projects(), Path.cwd()]
    folders: list[Path] = []
    for folder in filter(os.path.isdir, dict.fromkeys(known)):
        checkout = checkout_of(folder)
        folders += [checkout.main_root, checkout.root, *checkout.worktrees] if checkout else []
        folders.append(folder)
    return list(dict.fromkeys(Path(os.path.realpath(folder)) for folder in folders))


def stranded_for(live: Location, is_empty: bool) -> list[Location]:
    """Stores that the agent no longer finds, and that look like this project's earlier ones."""
    project = live.project
    if project is None or live.stranded or live.agent or Path.home().is_relative_to(project):
        return []
    checkout = checkout_of(project)
    trees = {slug_of(tree) for tree in (checkout.worktrees if checkout else ())}
    candidates = [
        location_in(folder)
        for folder in all_project_folders()
        if (slug_of(folder.name) in trees or _may_be_former(folder.name, project, is_empty))
        and names_in(folder / "memory")
    ]
    stranded = [at for at in candidates if at.stranded and _fits(at, project)]
    return stranded if stranded and store_of_project(project).root == live.root else []


def _may_be_former(name: str, project: Path, is_empty: bool) -> bool:
    """Whether a slug may be the project's before a move, or a renaming if its store is empty."""
    slug = slug_of(name)
    renamed = is_empty and slug.startswith(slug_of(project.parent) + "-")
    moved = slug.endswith("-" + slug_of(project.name))
    return renamed or moved or slug.startswith(slug_of(project) + "-")


def _fits(stranded: Location, project: Path) -> bool:
    """Whether a stranded store can be this project's: no other living project claims it."""
    if stranded.project is None or not os.path.isdir(stranded.project):
        return True
    checkout = checkout_of(stranded.project)
    return project == (checkout.main_root if checkout else stranded.project)
