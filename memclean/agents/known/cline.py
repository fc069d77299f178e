"""Cline's memory bank: six files that a rules file tells the agent to read by name."""

from pathlib import Path

from memclean.agents.agent import Agent
from memclean.model.machine import Machine
from memclean.store.store import Store

FOLDER = "memory-bank"
_CORE_FILES = frozenset(
    {
        "projectbrief.md",
        "productcontext.md",
        "activecontext.md",
        "systempatterns.md",
        "techcontext.md",
        "progress.md",
    }
)


class Cline(Agent, frozen=True):
    name = "Cline"
    rank = 20
    essential = _CORE_FILES
    what_loads = "every file, at each task"

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        return [machine.root / FOLDER]

    @classmethod
    def instructions(cls, machine: Machine) -> list[Path]:
        return [machine.root / ".clinerules", *machine.glob(".clinerules", "*.md")]

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        present = _CORE_FILES.intersection(map(str.lower, machine.names()))
        return len(present) >= (1 if machine.root.name == FOLDER else 2)

    def loads(self, store: Store) -> list[str]:
        return [document.text for document in store.documents.values() if document.is_markdown]


AGENT = Cline
