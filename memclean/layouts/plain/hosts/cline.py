"""Cline's memory bank: six files that a rules file tells the agent to read by name."""

from memclean.layouts.plain.host import Host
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


class Cline(Host, frozen=True):
    name = "Cline"
    essential = _CORE_FILES

    def loads(self, store: Store) -> list[str]:
        """Its rules have it read every file of the bank."""
        return [document.text for document in store.documents.values() if document.is_markdown]


def detect(machine: Machine) -> Host | None:
    present = _CORE_FILES.intersection(map(str.lower, machine.names()))
    return Cline() if len(present) >= (1 if machine.root.name == FOLDER else 2) else None
