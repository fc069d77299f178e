"""The agents whose folders have rules of their own: one file each."""

from collections.abc import Iterator
from pathlib import Path

from memclean.layouts.plain.host import Host
from memclean.layouts.plain.hosts import cline, codex, gemini, hermes, openclaw, serena
from memclean.model.machine import Machine

# Codex and OpenClaw have files that would pass for Hermes's, so they come first.
_AGENTS = (codex, openclaw, hermes, gemini, serena, cline)


def host_of(machine: Machine) -> Host | None:
    """The agent that this folder is sure to belong to."""
    return next(filter(None, (agent.detect(machine) for agent in _AGENTS)), None)


def usual_places(machine: Machine) -> Iterator[Path]:
    """The project's own folders first, then those of agents that keep one for everything."""
    yield machine.root / serena.FOLDER
    yield machine.root / cline.FOLDER
    yield openclaw.workspace(machine)
    yield hermes.folder(machine)
    yield codex.folder(machine)
