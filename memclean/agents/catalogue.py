"""All agents but Claude Code, and which of them a folder belongs to."""

import pkgutil
from importlib import import_module

from memclean.agents import known
from memclean.agents.agent import Agent, Place
from memclean.model.machine import Machine

_FILES = (f"{known.__name__}.{module.name}" for module in pkgutil.iter_modules(known.__path__))
AGENTS: list[type[Agent]] = sorted(
    (import_module(name).AGENT for name in _FILES), key=lambda agent: agent.rank
)


def agent_named(name: str | None) -> type[Agent] | None:
    return next((agent for agent in AGENTS if agent.name == name), None)


def agent_of(machine: Machine) -> type[Agent] | None:
    """The agent that this folder is sure to belong to, by its place or else by its files."""
    return agent_by_place(machine) or next((a for a in AGENTS if a.has_marks(machine)), None)


def agent_by_place(machine: Machine) -> type[Agent] | None:
    shaped = (agent for agent in AGENTS if any(map(machine.root.match, agent.shapes)))
    return next(shaped, None) or next((a for a in AGENTS if place_of(a, machine)), None)


def place_of(agent: type[Agent], machine: Machine) -> Place | None:
    """The one of the agent's stores that lies at `machine.root`."""
    return next((place for place in agent.stores(machine) if machine.is_root(place.root)), None)
