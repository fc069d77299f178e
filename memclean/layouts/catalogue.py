"""All layouts, by name."""

from memclean.layouts.layout import Layout
from memclean.layouts.notes.layout import NOTES
from memclean.layouts.plain.layout import PLAIN
from memclean.layouts.records.layout import RECORDS
from memclean.layouts.schema.layout import SCHEMA
from memclean.layouts.state.layout import STATE
from memclean.layouts.wiki.layout import WIKI
from memclean.model.machine import Machine

LAYOUTS = {layout.name: layout for layout in (RECORDS, SCHEMA, STATE, WIKI, NOTES, PLAIN)}
"""In the order in which a folder is tried against them."""
DEFAULT_LAYOUT = NOTES
"""Claude Code's own, which an empty store has too."""
OPTIONS = [option for layout in LAYOUTS.values() for option in layout.options]


def recognise(machine: Machine) -> Layout | None:
    """Return the first layout that fits the folder, or None if it holds no memory at all."""
    return next((layout for layout in LAYOUTS.values() if layout.recognises(machine)), None)
