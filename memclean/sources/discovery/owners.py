"""From a store back to its project."""

import os
import sys
from pathlib import Path

from memclean.model.machine import Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.recorded import recorded_project
from memclean.sources.slug import LONGEST, comparable_slug, slug_of
from memclean.sources.small_files import names_in
from memclean.system.folders import claude_folder

_AGENT_FOLDERS = {".claude", ".claude-memory", ".serena", ".qwen", "memory-bank"}


def location_of_store(root: Path) -> Location:
    """The location of a store that is known by its folder."""
    claude = claude_folder().resolve()
    if root.name == "memory" and root.parent.parent == (claude / "projects").resolve():
        return location_in(root.parent)
    agent = root.name if root.parent.name.startswith("agent-memory") else None
    return Location(root, None if root.is_relative_to(claude) else _around(root), agent)


def location_in(folder: Path) -> Location:
    """The store in one of the folders under `projects/`."""
    root = Path(os.path.realpath(folder / "memory"))
    project = recorded_project(folder)
    if project is None and (top := _top_of(slug := comparable_slug(folder.name))):
        project = _existing_project(slug, top)
    return Location(root, project, stranded=_why_stranded(folder, project))


def _top_of(slug: str) -> Path | None:
    """Return the root or the drive that a slug starts with."""
    if sys.platform == "win32":
        return Path(f"{slug[0].upper()}:/") if slug[:1].isalpha() and slug[1:3] == "--" else None
    return Path("/") if slug.startswith("-") else None


def _existing_project(slug: str, under: Path) -> Path | None:
    """Walk down the folders whose slug starts this one."""
    for name in names_in(under):
        start = comparable_slug(os.path.join(under, name))
        if f"{slug}-".startswith(f"{start}-") and os.path.isdir(under / name):
            found = under / name if start == slug else _existing_project(slug, under / name)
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
        return "no folder on this machine has its name"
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
