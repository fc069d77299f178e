"""From a store back to its project."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from memclean.agents.agent import Agent, Place
from memclean.agents.catalogue import agent_of, place_of
from memclean.model.errors import Blocked
from memclean.model.machine import CLAUDE_CODE, Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.project_store import replacement_of, shared_store
from memclean.sources.discovery.recorded import recorded_project
from memclean.sources.machine import LocalMachine
from memclean.sources.slug import LONGEST, comparable_slug, slug_of, slugs_of
from memclean.sources.small_files import names_in
from memclean.system.folders import claude_folder

_AGENT_FOLDERS = {".claude", ".claude-memory", ".serena", ".qwen", "memory-bank"}
_NO_FOLDER = "no folder on this machine has its name"


def location_of_store(root: Path) -> Location:
    """The location of a store that is known by its folder."""
    claude = claude_folder().resolve()
    if root.name == "memory" and root.parent.parent == (claude / "projects").resolve():
        return location_in(root.parent)
    if project := _project_in_another_profile(root):
        return Location(root, project, kept_by=CLAUDE_CODE)
    project = None if root.is_relative_to(claude) else _around(root)
    if root.parent.name.startswith("agent-memory"):
        return Location(root, project, root.name, kept_by=CLAUDE_CODE)
    machine = LocalMachine(root)
    agent = agent_of(machine)
    if agent and (place := place_of(agent, machine)):
        return location_of_place(agent, place)
    return Location(root, project, kept_by=agent.name if agent else None)


def location_of_place(agent: type[Agent], place: Place) -> Location:
    """The location of a store that another agent's own folders lead to."""
    root, stranded = Path(os.path.realpath(place.root)), None
    project = _around(root) if place.is_shared else place.project
    if place.slug and not (project := _project_of_slug(place.slug)):
        stranded = _NO_FOLDER
    elif project and not os.path.isdir(project):
        stranded = f"its project, {project}, is gone"
    project = project and Path(os.path.realpath(project))
    is_shared = place.is_shared and not project
    return Location(root, project, place.name, None, stranded, is_shared, agent.name)


def location_in(folder: Path) -> Location:
    """The store in one of the folders under `projects/`."""
    root = Path(os.path.realpath(folder / "memory"))
    project = recorded_project(folder) or _project_of_slug(folder.name)
    stranded = _why_stranded(folder, project)
    with suppress(Blocked):
        if root == shared_store():
            return Location(root, is_shared=True, kept_by=CLAUDE_CODE)
        if not stranded and os.path.isdir(root) and (other := replacement_of(root, project)):
            stranded = f"Claude Code is set to load {other} instead"
    return Location(root, project, stranded=stranded, kept_by=CLAUDE_CODE)


def _project_in_another_profile(root: Path) -> Path | None:
    """The project of a store in a Claude folder that is not the current one, as in a demo."""
    if not root.match("*/.claude*/projects/*/memory"):
        return None
    named = _project_of_slug(root.parent.name)
    project = named and named.resolve()
    # A clone can hold such a folder, and must not lead to a project outside itself.
    return project if project and project.is_relative_to(root.parents[3]) else None


def _project_of_slug(name: str) -> Path | None:
    top = _top_of(slug := comparable_slug(name))
    return top and _existing_project(slug, top)


def _top_of(slug: str) -> Path | None:
    """Return the root or the drive that a slug starts with."""
    if sys.platform == "win32":
        return Path(f"{slug[0].upper()}:/") if slug[:1].isalpha() and slug[1:3] == "--" else None
    return Path("/") if slug.startswith("-") else None


def _existing_project(slug: str, under: Path) -> Path | None:
    """Walk down the folders whose slug starts this one."""
    for name in names_in(under):
        starts = slugs_of(under / name)
        if any(f"{slug}-".startswith(f"{s}-") for s in starts) and os.path.isdir(under / name):
            found = under / name if slug in starts else _existing_project(slug, under / name)
            if found:
                return found
    return None


def _why_stranded(folder: Path, project: Path | None) -> str | None:
    slug = slug_of(folder.name)
    # A name set by CLAUDE_CODE_PROJECT_DIR_NAME, or one that ends in a hash, proves nothing.
    if project is None and (not _top_of(slug) or len(slug) > LONGEST):
        return None
    is_there = project is not None and os.path.isdir(project)
    if slug != folder.name and (is_there or os.path.isdir(folder.with_name(slug))):
        return f"it is a twin of {slug}, which is the one that loads"
    if project is None:
        return _NO_FOLDER
    if not is_there:
        return f"its project, {project}, is gone"
    checkout = checkout_of(project)
    if checkout and checkout.main_root.resolve() != project.resolve():
        return f"{project} now shares the store of {checkout.main_root}"
    return None


def _around(root: Path) -> Path | None:
    """The project that a store lies in."""
    checkout = checkout_of(root.parent)
    if checkout and checkout.root != Path.home():
        return checkout.root
    marked = (path.parent for path in (root, *root.parents) if path.name in _AGENT_FOLDERS)
    return next((path for path in marked if path != Path.home()), None)
