"""Tell a notes store from any other folder of Markdown."""

from memclean.model.machine import Machine


def recognises(machine: Machine) -> bool:
    return "memory.md" in map(str.lower, machine.names())
