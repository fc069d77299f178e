"""Tell a project that has record stores."""

from collections.abc import Iterator
from pathlib import Path

from memclean.agents.config_file import setting
from memclean.layouts.records.file_format import MANIFEST, SHARED_SESSIONS, STATE
from memclean.model.machine import Machine


def recognises(machine: Machine) -> bool:
    return _has_records(machine, Path())


def usual_places(machine: Machine) -> Iterator[Path]:
    """The project's root, also when memclean is pointed into its `.ai` folder."""
    inside = (
        folder.parent for folder in (machine.root, *machine.root.parents) if folder.name == ".ai"
    )
    return (root for root in (machine.root, *inside) if _has_records(machine, root))


def _has_records(machine: Machine, root: Path) -> bool:
    if machine.stat(root / SHARED_SESSIONS) or machine.stat(root / STATE):
        return True
    return setting(machine, root / MANIFEST, "schema") == "ai-repository/v1"
