"""All layouts, in the order in which a folder is tried against them."""

from memclean.layouts.layout import Layout
from memclean.layouts.notes import NOTES
from memclean.layouts.plain import PLAIN
from memclean.layouts.records import RECORDS
from memclean.layouts.schema import SCHEMA
from memclean.layouts.state import STATE
from memclean.layouts.wiki import WIKI
from memclean.model.machine import Machine

LAYOUTS = {layout.name: layout for layout in (RECORDS, SCHEMA, STATE, WIKI, NOTES, PLAIN)}


def recognise(machine: Machine) -> Layout | None:
    """None for a folder that holds no memory at all."""
    return next((layout for layout in LAYOUTS.values() if layout.recognises(machine)), None)
