"""Tell Hefesto's MEMORY.md from the other files of that name."""

from itertools import chain
from pathlib import Path

from memclean.layouts.state.backups import backup_time
from memclean.layouts.state.file_format import CLIS, SECTIONS, STATE_FILE
from memclean.layouts.state.outline import is_wreck, outline_of
from memclean.model.machine import Machine

_SIGNS = ("hefesto", *(title.lower() for title in SECTIONS))


def recognises(machine: Machine) -> bool:
    """Whether MEMORY.md or a backup is Hefesto's, or a wrecked one lies beside skills folders."""
    copies = chain([STATE_FILE], filter(backup_time, machine.names()))
    if any(machine.ask(copy, _is_generated) for copy in copies):
        return True
    folders = [".hefesto", *(folder for cli in CLIS.values() for folder in cli.skills_folders)]
    text = machine.text(STATE_FILE) if any(map(machine.stat, folders)) else None
    return text is not None and is_wreck(text)


def usual_places(machine: Machine) -> list[Path]:
    return [machine.root] if recognises(machine) else []


def _is_generated(text: str) -> bool:
    lower = text.lower()
    return any(sign in lower for sign in _SIGNS) and outline_of(text).is_generated
