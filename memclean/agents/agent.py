"""What an agent's file declares. `Agent` itself stands for an unknown one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from msgspec import Struct, field

from memclean.model.evidence import LayoutFacts
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.model.snapshot import Scope
from memclean.rules.rule import Rule
from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.fields import FieldSchema
from memclean.store.store import Role, Store
from memclean.text.file_names import is_archived, is_daily_log
from memclean.text.lazy_regex import lazy_regex

BOILERPLATE = lazy_regex(
    r"(?:README|CHANGELOG|CHANGES|HISTORY|LICEN[CS]E|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|AUTHORS"
    r"|CLAUDE|AGENTS|GEMINI|SKILL|(?i:readme))(?:\.[\w-]+)?\.md"
)
"""Markdown that is there for other reasons. In lower case, most are fine names for a memory."""
_TOOL_FOLDERS = ("node_modules", "__pycache__", "venv", "site-packages")


class Place(NamedTuple):
    """A folder where an agent keeps a store. It need not exist."""

    root: Path
    project: Path | None = None
    slug: str | None = None
    """Stands for the project, if only its path with dashes is known."""
    name: str | None = None
    """Tells it from the agent's other stores: a profile, or an agent's id."""
    is_shared: bool = False
    """It belongs to no project."""


class Cut(NamedTuple):
    """The shares of its limit that load from the start and from the end of a longer file."""

    head: float
    tail: float
    fate: str = "never load"
    """Of the lines between."""


class Overflow(NamedTuple):
    """Something that never loads, for a limit that is not on one file's size."""

    path: str
    message: str
    line: int | None = None
    related: tuple[str, ...] = ()


class Agent(Struct, frozen=True):
    """The class says where an agent's stores lie. An instance is the agent in one of them."""

    name: ClassVar[str] = "The agent"
    rank: ClassVar[int] = 50
    """Where several agents fit a project or a folder, the lowest is taken."""
    shapes: ClassVar[tuple[str, ...]] = ()
    """Globs for the end of a path that is sure to be its store, in any home folder."""
    essential: ClassVar[frozenset[str]] = frozenset()
    """Lower-case paths that the agent looks for by name, and that are never removed or moved."""
    lasting_folder: ClassVar[str | None] = None
    """Nor is any memory in this folder."""
    read_only: ClassVar[str | None] = None
    withheld: ClassVar[frozenset[str]] = frozenset()
    """Mechanisms that are never offered."""
    start_files: ClassVar[Collection[str]] = ("memory.md",)
    """The lower-case paths that it loads in every conversation."""
    rules: ClassVar[tuple[Rule, ...]] = ()
    """What is checked on top of the rules of the `plain` layout."""
    unit: ClassVar[str] = "character"
    """Of `size` and the limits."""

    limits: Mapping[str, int] = field(default_factory=dict)
    """By lower-case path."""
    locks: tuple[Path, ...] = ()
    total_limit: int | None = None
    """On all that loads of the files in `limits`."""
    notices: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()
    """See `LayoutFacts.addresses`."""

    @classmethod
    def stores(cls, machine: Machine) -> Iterable[Place]:
        """The stores that its own folders and settings lead to."""
        return ()

    @classmethod
    def in_project(cls, machine: Machine) -> Iterable[Path]:
        """Further stores that it uses in the project at `machine.root`."""
        return ()

    @classmethod
    def projects(cls, machine: Machine) -> Iterable[Path]:
        """The projects that it has on record, with or without a store."""
        return ()

    @classmethod
    def bad_settings(cls, machine: Machine) -> Iterable[str]:
        """What is wrong with the settings that `stores` and `projects` go by."""
        return ()

    @classmethod
    def instructions(cls, machine: Machine) -> Iterable[Path] | None:
        """The files that it loads in the project at `machine.root`. None: Claude Code's."""
        return ()

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        """Whether the files at `machine.root` show it to be its store, wherever that lies."""
        return False

    @classmethod
    def at(cls, machine: Machine) -> "Agent":
        """The agent with its settings for the store at `machine.root`."""
        return cls()

    @property
    def what_loads(self) -> str:
        """`loads`, in a few words that follow "Loads"."""
        return "MEMORY.md"

    @property
    def entry_files(self) -> frozenset[str]:
        """Lower-case paths of the files that hold many facts, one to an entry."""
        return self.essential

    @property
    def scope(self) -> Scope:
        return Scope(self.enters, self.reads)

    def enters(self, folder: str) -> bool:
        name = folder.rpartition("/")[2]
        return not name.startswith(".") and name not in _TOOL_FOLDERS

    def reads(self, path: str) -> bool:
        return not path.endswith((".lock", "-lock", ".DS_Store"))

    def classify(self, document: Document) -> Role:
        if is_archived(document.path):
            return Role.ARCHIVED
        if not document.is_markdown or document.name.startswith(".") or is_stray(document.path):
            return Role.OTHER
        if is_daily_log(document.name):
            return Role.LOG
        return Role.OTHER if BOILERPLATE.fullmatch(document.name) else Role.PAGE

    def schema_of(self, store: Store, document: Document) -> FieldSchema | None:
        return None

    def size(self, document: Document) -> int:
        return len(document.source.strip())

    def cut(self, path: str) -> Cut | None:
        """How it cuts a file that is over its limit. None if all of it still loads."""
        return None

    def overflows(self, store: Store) -> Iterable[Overflow]:
        return ()

    def loads(self, store: Store) -> list[str]:
        """The texts that the agent is given in every conversation."""
        return [d.text for d in store.documents.values() if d.path.lower() in self.start_files]

    def finish(self, draft: Draft, mechanism: str, title: str) -> None:
        """Add to every repair what this agent needs on top."""

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        """Why the agent would not put up with these changes."""
        yield from ()


class AgentFacts(LayoutFacts, frozen=True):
    agent: Agent = field(default_factory=Agent)


def agent_in(store: Store) -> Agent:
    facts = store.evidence.layout
    return facts.agent if isinstance(facts, AgentFacts) else Agent()
