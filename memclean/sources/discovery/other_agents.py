"""The stores of every agent but Claude Code, from what each of them declares."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from memclean.agents.agent import Agent, Place
from memclean.agents.catalogue import AGENTS
from memclean.model.machine import Location
from memclean.sources.discovery.given_path import link_caution
from memclean.sources.discovery.owners import location_of_place, location_of_store
from memclean.sources.machine import LocalMachine
from memclean.sources.slug import is_slug_of
from memclean.sources.small_files import names_in


def listed_stores() -> list[Location]:
    """The stores that the agents' own folders and settings lead to."""
    machine = LocalMachine(Path.home())
    places = ((agent, place) for agent in AGENTS for place in agent.stores(machine))
    return [location_of_place(agent, place) for agent, place in places if names_in(place.root)]


def recorded_projects() -> list[Path]:
    machine = LocalMachine(Path.home())
    return [project for agent in AGENTS for project in agent.projects(machine)]


def bad_settings(*projects: Path) -> list[str]:
    """What is wrong with the agents' settings, which may hide a store or its project."""
    machines = [LocalMachine(folder) for folder in dict.fromkeys([Path.home(), *projects])]
    faults = (fault for one in machines for agent in AGENTS for fault in agent.bad_settings(one))
    return list(dict.fromkeys(faults))


def stores_within(project: Path) -> Iterator[Location]:
    """The stores that lie in a project's own folder."""
    for agent in AGENTS:
        paths = (path for path in _paths_in(agent, project) if path.is_relative_to(project))
        yield from (_location_in(agent, project, path) for path in paths)


def stores_for(folders: Sequence[Path]) -> Iterator[Location]:
    """The stores that the agents use in one of these folders, agent by agent."""
    machine = LocalMachine(Path.home())
    for agent in AGENTS:
        places = [place for place in agent.stores(machine) if os.path.isdir(place.root)]
        for folder in folders:
            yield from (location_of_place(agent, p) for p in places if _belongs(p, folder))
            yield from (_location_in(agent, folder, path) for path in _paths_in(agent, folder))


def _belongs(place: Place, project: Path) -> bool:
    if place.slug:
        return is_slug_of(place.slug, project)
    return place.project is not None and Path(os.path.realpath(place.project)) == project


def _paths_in(agent: type[Agent], project: Path) -> Iterator[Path]:
    return filter(os.path.isdir, agent.in_project(LocalMachine(project)))


def _location_in(agent: type[Agent], project: Path, path: Path) -> Location:
    known = location_of_store(Path(os.path.realpath(path)))
    caution = link_caution(path, project)
    if known.is_shared and not caution:
        return known
    owner = project if path.is_relative_to(project) else known.project
    return Location(known.root, owner, caution=caution, kept_by=agent.name)
