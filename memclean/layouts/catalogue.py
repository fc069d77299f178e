"""All layouts, by name. A layout's rules and repairs are imported only for a store that has it."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from memclean.layouts.layout import Layout
from memclean.layouts.notes import recognise as notes
from memclean.layouts.plain import recognise as plain
from memclean.layouts.records import recognise as records
from memclean.layouts.schema import facts as schema_facts
from memclean.layouts.schema import recognise as schema
from memclean.layouts.state import recognise as state
from memclean.layouts.state.options import CLI_VERSIONS, FORCE
from memclean.layouts.wiki import facts as wiki_facts
from memclean.layouts.wiki import recognise as wiki
from memclean.model.machine import Machine
from memclean.model.settings import Option
from memclean.rules.strays.stray_file import OLDER_THAN


class Listing(Struct, frozen=True):
    """What must be known of a layout before a store is found."""

    name: str
    recognises: Callable[[Machine], bool]
    usual_places: Callable[[Machine], Iterable[Path]] = lambda machine: ()
    """Where such a store lies for the project at `Machine.root`, when no store is named."""
    options: tuple[Option[object], ...] = ()
    """Each becomes an option of every command that audits."""
    is_catch_all: bool = False
    """It takes any folder of Markdown, a project's too, and the stores of the other agents."""

    @property
    def layout(self) -> Layout:
        module = import_module(f"memclean.layouts.{self.name}.layout")
        layout: Layout = getattr(module, self.name.upper())
        return layout


DEFAULT_LAYOUT = Listing("notes", notes.recognises)
"""Claude Code's own, which an empty store has too."""
_LISTINGS = (
    Listing("records", records.recognises, records.usual_places, (OLDER_THAN,)),
    Listing("schema", schema.recognises, schema_facts.usual_places),
    Listing("state", state.recognises, state.usual_places, (FORCE, CLI_VERSIONS)),
    Listing("wiki", wiki.recognises, wiki_facts.usual_places, (wiki_facts.EDIT_PROJECT_SCOPE,)),
    DEFAULT_LAYOUT,
    Listing("plain", plain.recognises, is_catch_all=True),
)
LAYOUTS = {listing.name: listing for listing in _LISTINGS}
"""In the order in which a folder is tried against them."""
OPTIONS = [option for listing in _LISTINGS for option in listing.options]


def recognise(machine: Machine) -> Listing | None:
    """Return the first layout that fits the folder, or None if it holds no memory at all."""
    return next((listing for listing in _LISTINGS if listing.recognises(machine)), None)
