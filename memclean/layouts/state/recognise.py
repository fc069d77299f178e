"""Tell Hefesto's MEMORY.md from the other files of that name."""

from memclean.layouts.state.backups import backup_time
from memclean.layouts.state.outline import is_wreck, outline_of
from memclean.layouts.state.schema import CLIS, SECTIONS, STATE_FILE
from memclean.model.machine import Machine

_SIGNS = ("hefesto", *(title.lower() for title in SECTIONS))


def recognises(machine: Machine) -> bool:
    """Only a file with nothing in it to lose is recognised by its surroundings."""
    text = machine.text(STATE_FILE)
    if text is not None and not is_wreck(text):
        return _is_generated(text)
    backups = filter(backup_time, machine.names())
    if any(_is_generated(machine.text(name) or "") for name in backups):
        return True
    folders = [".hefesto", *(folder for cli in CLIS.values() for folder in cli.skills_folders)]
    return text is not None and (_is_generated(text) or any(map(machine.stat, folders)))


def _is_generated(text: str) -> bool:
    lower = text.lower()
    return any(sign in lower for sign in _SIGNS) and outline_of(text).is_generated
