"""Settle which store a run is about, and of which layout."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from memclean.agents.catalogue import agent_by_place
from memclean.layouts.catalogue import DEFAULT_LAYOUT, LAYOUTS, Listing, recognise
from memclean.layouts.layout import Layout
from memclean.model.errors import Blocked, NoStore
from memclean.model.machine import CLAUDE_CODE, Location
from memclean.sources.checkout import checkout_of
from memclean.sources.discovery.claude_settings import settings_files, unreadable_settings
from memclean.sources.discovery.given_path import given_path, link_caution
from memclean.sources.discovery.inventory import stranded_for
from memclean.sources.discovery.other_agents import bad_settings, stores_for
from memclean.sources.discovery.owners import location_of_store
from memclean.sources.discovery.project_store import shared_store, store_of_project
from memclean.sources.machine import LocalMachine
from memclean.sources.small_files import names_in

_INDEX_NAMES = ("memory.md", "index.md")


def locate(
    path: str | None, project: str | None, layout: str | None, was_store: Callable[[Path], bool]
) -> tuple[Location, Layout]:
    """Find the store and its layout. `was_store` vouches for a folder that lost its marks."""
    forced = LAYOUTS[layout] if layout else None
    project_folder = None if project is None else given_path(project, "--project")
    recognised = None
    if path is not None:
        named = given_path(path, "The path")
        folder = _folder_of(named)
        recognised = forced or recognise(LocalMachine(folder))
        if folder != named or _is_store(folder, recognised, bool(forced)) or was_store(folder):
            location = _store_at(folder)
        else:
            location, recognised = _of_project(folder, forced, was_store, is_named=True), None
    elif os.environ.get("MEMORY_DIR"):
        location = _store_at(_folder_of(given_path(os.environ["MEMORY_DIR"], "MEMORY_DIR")))
    else:
        location = _of_project(
            project_folder or given_path(".", "The folder"), forced, was_store, is_named=False
        )
    if project_folder:
        location = replace(location, project=project_folder, stranded=None)
    return location, layout_of(location, forced or recognised)


def layout_of(location: Location, known: Listing | None = None) -> Layout:
    """The layout of a store, fitted to it."""
    machine = LocalMachine(location.root)
    listing = known or recognise(machine) or DEFAULT_LAYOUT
    if listing.is_catch_all and not known and _is_claudes(location):
        listing = DEFAULT_LAYOUT
    layout = listing.layout
    return layout.fit(machine) if layout.fit else layout


def _is_claudes(location: Location) -> bool:
    """Whether Claude Code loads this folder, which autoMemoryDirectory can put anywhere."""
    if location.kept_by == CLAUDE_CODE:
        return True
    with suppress(Blocked):
        return bool(location.project and store_of_project(location.project).root == location.root)
    return False


def _folder_of(path: Path) -> Path:
    is_index = path.name.lower() in _INDEX_NAMES
    if not (path.is_dir() or is_index or _is_loaded_by_name(path)):
        raise Blocked(f"{path} is neither a folder nor an index. Name the folder that holds it.")
    folder = path if path.is_dir() else path.parent
    if not os.access(folder, os.R_OK | os.X_OK):
        raise Blocked(f"{folder} cannot be read: permission denied.")
    return folder


def _is_loaded_by_name(file: Path) -> bool:
    """Whether a file stands for an agent's store, as ~/.gemini/GEMINI.md does."""
    agent = agent_by_place(LocalMachine(file.parent))
    return agent is not None and file.name.lower() in agent.essential


def _is_store(folder: Path, layout: Listing | None, is_forced: bool) -> bool:
    """Whether a folder is a store itself, and not a project whose store is to be looked up."""
    if layout is None:
        return not names_in(folder) and "memor" in folder.name.lower()
    is_plain = layout.is_catch_all
    is_in_doubt = is_forced and layout is DEFAULT_LAYOUT
    if not is_plain and (not is_in_doubt or layout.recognises(LocalMachine(folder))):
        return True
    if agent_by_place(LocalMachine(folder)):
        return True
    usual = store_of_project(folder)
    if usual.project == folder and os.path.isdir(usual.root) and not (usual.is_shared and is_plain):
        return False
    if is_plain and any(at.project == folder != at.root for at in stores_for([folder])):
        return False
    others = [other for other in LAYOUTS.values() if is_plain and other is not layout]
    return not any(place.is_relative_to(folder) for place in _usual_places(folder, others))


def _store_at(root: Path) -> Location:
    # autoMemoryDirectory can put a store anywhere; only the project knows that it is its own.
    with suppress(Blocked):
        here = store_of_project(given_path(".", "The folder"))
        if here.root == root:
            return replace(here, caution=None)
        if root == shared_store():
            return replace(location_of_store(root), is_shared=True, kept_by=CLAUDE_CODE)
    return location_of_store(root)


def _of_project(
    folder: Path, forced: Listing | None, was_store: Callable[[Path], bool], is_named: bool
) -> Location:
    usual = store_of_project(folder)
    checkout = checkout_of(folder)
    project = checkout.root if checkout else folder
    found: dict[Path, Location] = {}
    for location in _stores_in(folder, usual, project, forced):
        found.setdefault(location.root, location)
    own = [at for at in found.values() if _is_own(at, project)]
    # A mistyped PATH must not open some unrelated store in the home folder.
    if first := next(iter(own or ([] if is_named else found.values())), None):
        return replace(first, others=tuple(at for at in own[1:] if at.kept_by))
    message = f"{folder} is not a memory store, and its project has none at {usual.root}."
    for file in unreadable_settings(settings_files(folder)):
        message += f" {file} is not valid JSON, so its autoMemoryDirectory does not count."
    message = " ".join([message, *bad_settings(folder, project)])
    missing = Blocked if is_named else NoStore
    if was_store(usual.root):
        raise Blocked(
            f"{message} memclean has a history of that folder. "
            "Create it, empty, and run memclean again to restore the notes."
        )
    if stranded := stranded_for(usual, is_empty=True):
        raise missing(
            f"{message} {stranded[0].root} may be its old one, since {stranded[0].stranded}. "
            "Create the empty folder and run memclean again to adopt it."
        )
    raise missing(f"{message} Name a store's folder, or list all with `memclean stores`.")


def _stores_in(
    folder: Path, usual: Location, project: Path, forced: Listing | None
) -> Iterator[Location]:
    """The stores that load in a folder: Claude Code's first, and the other agents' last."""
    if forced is None or forced.layout.has_load_limit:
        # Settings count only where Claude Code starts, which may be above this folder.
        above = (store_of_project(start) for start in (project, usual.project or project))
        claudes = [usual] if os.path.isdir(usual.root) else above
        if found := next((at for at in claudes if os.path.isdir(at.root)), None):
            yield found
    for place in _other_places(folder, project, forced):
        yield replace(location_of_store(place.resolve()), caution=link_caution(place, project))
    if forced is None or forced.is_catch_all:
        yield from stores_for(list(dict.fromkeys([folder, project])))


def _is_own(at: Location, project: Path) -> bool:
    """Whether it is the project's, and not just some store that every project can fall back on."""
    is_near = at.root.is_relative_to(project) or project.is_relative_to(at.root)
    is_named_after = at.project is not None and at.project.is_relative_to(project)
    return is_near or is_named_after or at.kept_by == CLAUDE_CODE or at.caution is not None


def _other_places(folder: Path, project: Path, forced: Listing | None) -> Iterator[Path]:
    layouts = [forced] if forced else list(LAYOUTS.values())
    telling = [layout for layout in layouts if not layout.is_catch_all]
    for root in (folder, project):
        if any(layout.recognises(LocalMachine(root)) for layout in telling):
            yield root
    yield from _usual_places(project, layouts)


def _usual_places(project: Path, layouts: list[Listing]) -> Iterator[Path]:
    """The layouts' usual places in a project that exist, with their links unresolved."""
    for layout in layouts:
        yield from filter(os.path.isdir, layout.usual_places(LocalMachine(project)))
