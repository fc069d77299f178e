"""Gemini CLI's private memory: a MEMORY.md of facts and pointers, beside untyped notes."""

from memclean.layouts.plain.host import Host
from memclean.model.machine import Machine


class Gemini(Host, frozen=True):
    name = "Gemini CLI"
    essential = frozenset({"memory.md"})

    def enters(self, folder: str) -> bool:
        """It generates skills/ itself."""
        return folder != "skills" and super().enters(folder)


def detect(machine: Machine) -> Host | None:
    return Gemini() if machine.root.match(".gemini/tmp/*/memory") else None
