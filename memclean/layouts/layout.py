"""What every layout declares."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from msgspec import Struct, field

from memclean.edits.offer import Planner
from memclean.model.evidence import Evidence, LayoutFacts
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.model.settings import Settings
from memclean.model.snapshot import Scope, Snapshot
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import FieldSchema
from memclean.store.store import Role, Store


class Layout(Struct, frozen=True):
    """One kind of store: how it is read, its rules, and what it never allows."""

    name: str
    classify: Callable[[Document], Role]
    rules: tuple[Rule, ...]
    """Findings of one severity are listed in this order."""
    scope: Scope = field(default_factory=Scope)
    schema_of: Callable[[Store, Document], FieldSchema | None] = lambda store, document: None
    """Says what a file's frontmatter must hold, for the rules in `rules/frontmatter/`."""
    fit: Callable[[Machine], "Layout"] | None = None
    """Adapts the layout to one store before it is read. The name stays."""
    gather: Callable[[Machine, Settings, datetime], LayoutFacts] | None = None
    """Runs before each audit and each write, to fill `Evidence.layout`."""
    planners: tuple[Planner, ...] = ()
    """Get all open findings, even if there are none."""
    finish: Callable[[Draft, str, str], None] | None = None
    """Adds to every group, given its mechanism and title: a log entry, a date."""
    verify: Callable[[Store, str, Sequence[Change]], Iterable[str]] | None = None
    """Why a mechanism's changes break the layout's promises. A person's edit is held to it too."""
    withheld: frozenset[str] = frozenset()
    """Mechanisms that are never offered here."""
    has_load_limit: bool = False
    """The agent loads only the start of the index."""
    loads: Callable[[Store], Iterable[str]] = lambda store: ()
    """The texts of the store that the agent is given in every conversation."""
    what_loads: str = ""
    """The same in a few words, for the list of stores."""

    def store_of(
        self,
        snapshot: Snapshot,
        now: datetime,
        evidence: Evidence | None = None,
        settings: Settings | None = None,
    ) -> Store:
        """Read a snapshot as a store of this layout."""
        evidence, settings = evidence or Evidence(), settings or Settings()
        return Store(snapshot, now, self.classify, evidence, settings, self.schema_of)
