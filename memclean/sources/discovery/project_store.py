"""From a project's folder to the store that Claude Code loads there."""

import os
import re
from pathlib import Path

from memclean.model.machine import CLAUDE_CODE, Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.claude_settings import memory_directory, settings_files
from memclean.sources.discovery.given_path import link_caution
from memclean.sources.discovery.recorded import recorded_project
from memclean.sources.slug import project_folders, slug_of
from memclean.system.folders import claude_folder


def store_of_project(folder: Path) -> Location:
    """The store that Claude Code would load if it started in a folder. It need not exist."""
    checkout = checkout_of(folder)
    project = checkout.main_root if checkout else _nearest_with_store(folder)
    root, settings = memory_directory(settings_files(folder)) or (_usual_store(project), None)
    root = Path(os.path.realpath(root))
    is_own = settings is None or settings in settings_files(None)
    return Location(
        root,
        project,
        caution=None if is_own else f"Only {settings} names this folder as the store.",
        is_shared=root == shared_store(),
        kept_by=CLAUDE_CODE,
    )


def shared_store() -> Path | None:
    """The one store of all projects, if the user's or managed settings or a variable name one."""
    if moved := memory_directory(settings_files(None)):
        return moved[0]
    named = _named_store()
    return named and Path(os.path.realpath(named))


def replacement_of(root: Path, project: Path | None) -> Path | None:
    """The store that loads instead of `root`, wherever in the project Claude Code starts."""
    # The project's settings.json counts only for a start in its own folder.
    files = settings_files(project)
    everywhere = [f for f in files if not project or f != project / ".claude/settings.json"]
    moved = memory_directory(everywhere)
    other = moved[0] if moved else shared_store()
    still_loads = other == root or (project and store_of_project(project).root == root)
    return None if still_loads else other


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
            kept_by=CLAUDE_CODE,
        )
        for folder in folders
    ]


def _named_store() -> Path | None:
    name = os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME", "")
    is_named = os.environ.get("CLAUDE_CONFIG_DIR") and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name)
    return claude_folder() / "projects" / name / "memory" if is_named else None


def _usual_store(project: Path) -> Path:
    if named := _named_store():
        return named
    projects = claude_folder() / "projects"
    folders = project_folders(project)
    if len(folders) > 1:
        folders = [folder for folder in folders if recorded_project(folder) in (project, None)]
    stores = (folder / "memory" for folder in folders)
    return next(filter(os.path.isdir, stores), projects / slug_of(project) / "memory")


def _nearest_with_store(folder: Path) -> Path:
    # The home folder's own store says nothing about every folder below it.
    above = [parent for parent in folder.parents if not Path.home().is_relative_to(parent)]
    return next((path for path in (folder, *above) if os.path.isdir(_usual_store(path))), folder)
