"""From a project's folder to the store that Claude Code loads there."""

import os
import re
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.model.machine import Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.given_path import checked, link_caution
from memclean.sources.discovery.recorded import recorded_project
from memclean.sources.slug import project_folders, slug_of
from memclean.sources.small_files import json_object, small_text
from memclean.system.folders import claude_folder, is_on_another_share


def store_of_project(folder: Path) -> Location:
    """The store that Claude Code would load in a folder. It need not exist."""
    checkout = checkout_of(folder)
    project = checkout.main_root if checkout else _nearest_with_store(folder)
    for settings in settings_files(checkout.root if checkout else project):
        if moved := _memory_directory(settings):
            own = settings.parent == claude_folder()
            caution = None if own else f"Only {settings} names this folder as the store."
            return Location(moved, project, caution=caution, is_shared=moved == shared_store())
    return Location(Path(os.path.realpath(_usual_store(project))), project)


def shared_store() -> Path | None:
    """The one store of all projects, if the user's own settings name one."""
    return _memory_directory(claude_folder() / "settings.json")


def subagent_stores(project: Path | None) -> list[Location]:
    """The stores of a project's subagents, or for None those of the user's own."""
    base = project / ".claude" if project else claude_folder()
    folders = sorted([*base.glob("agent-memory/*/"), *base.glob("agent-memory-local/*/")])
    return [
        Location(
            folder.resolve(),
            project,
            folder.name,
            caution=link_caution(folder, project) if project else None,
        )
        for folder in folders
    ]


def _usual_store(project: Path) -> Path:
    projects = claude_folder() / "projects"
    name = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME", "")
    if os.environ.get("CLAUDE_CONFIG_DIR") and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
        return projects / name / "memory"
    folders = project_folders(project)
    if len(folders) > 1:
        folders = [folder for folder in folders if recorded_project(folder) in (project, None)]
    stores = (folder / "memory" for folder in folders)
    return next(filter(os.path.isdir, stores), projects / slug_of(project) / "memory")


def _nearest_with_store(folder: Path) -> Path:
    # The home folder's own store says nothing about every folder below it.
    above = [parent for parent in folder.parents if not Path.home().is_relative_to(parent)]
    return next((path for path in (folder, *above) if os.path.isdir(_usual_store(path))), folder)


def settings_files(root: Path) -> list[Path]:
    """Claude Code's settings files for a project, the one that wins first."""
    local = root / ".claude"
    return [
        local / "settings.local.json",
        local / "settings.json",
        claude_folder() / "settings.json",
    ]


def _memory_directory(settings: Path) -> Path | None:
    value = json_object(small_text(settings)).get("autoMemoryDirectory")
    if not isinstance(value, str):
        return None
    path = os.path.expanduser(checked(value, f"autoMemoryDirectory in {settings}:"))
    if settings.parent != claude_folder() and is_on_another_share(path, settings):
        raise Blocked(f"{settings} puts the store on a share, {path}. Name it as PATH to open it.")
    return Path(os.path.realpath(path)) if os.path.isabs(path) else None
