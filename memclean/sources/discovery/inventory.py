"""Every Claude Code store on this machine."""

import os
from contextlib import suppress
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.model.machine import Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.owners import location_in
from memclean.sources.discovery.project_store import store_of_project, subagent_stores
from memclean.sources.discovery.recorded import known_projects
from memclean.sources.slug import all_project_folders, slug_of
from memclean.sources.small_files import names_in


def all_stores() -> list[Location]:
    located = [location_in(folder) for folder in all_project_folders()]
    here = checkout_of(Path.cwd())
    projects = [*(at.project for at in located if at.project), *known_projects()]
    for project in dict.fromkeys([*projects, here.main_root if here else Path.cwd()]):
        # One project's bad settings must not hide the other stores.
        with suppress(Blocked):
            located.append(store_of_project(project))
        located += subagent_stores(project) if project != Path.home() else []
    stores: dict[Path, Location] = {}
    for location in [*located, *subagent_stores(None)]:
        stores.setdefault(location.root, location)
    return [location for root, location in stores.items() if os.path.isdir(root)]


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
