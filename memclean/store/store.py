"""Everything that a rule may look at."""

from collections.abc import Callable
from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from memclean.model.evidence import Evidence
from memclean.model.settings import Settings
from memclean.model.snapshot import Snapshot
from memclean.store.document import Document
from memclean.store.fields import FieldSchema

T = TypeVar("T")


class Role(Enum):
    """What a file is to the agent."""

    INDEX = auto()
    """The one file that the agent loads at start."""
    SUBINDEX = auto()
    NOTE = auto()
    """A memory in Claude Code's shape: typed, and listed in an index."""
    PAGE = auto()
    """A memory in another layout's shape."""
    LOG = auto()
    ARCHIVED = auto()
    OTHER = auto()


INDEX_ROLES = (Role.INDEX, Role.SUBINDEX)
MEMORY_ROLES = (Role.NOTE, Role.PAGE)


class Store(Struct, frozen=True, eq=False, dict=True):
    """A snapshot with its evidence and settings: all that a rule may look at."""

    snapshot: Snapshot
    now: datetime
    classify: Callable[[Document], Role]
    evidence: Evidence = field(default_factory=Evidence)
    settings: Settings = field(default_factory=Settings)
    schema_of: Callable[["Store", Document], FieldSchema | None] = lambda store, document: None
    """The layout's `schema_of`. Rules read its answers from `schemas`."""
    parsed: dict[str, Document] = field(default_factory=dict)
    """Documents of an earlier audit, reused where the file is the same."""
    carried: dict[object, Any] = field(default_factory=dict)
    """Scratch space that outlives re-audits. What is found there may speed a result up only."""

    def __repr__(self) -> str:
        return f"<Store of {len(self.snapshot.files)} files>"

    def revised(self, **changes: Any) -> "Store":
        """This store with another snapshot, evidence or settings, parsing only what changed."""
        return replace(self, parsed=self.documents, **changes)

    def derived(self, compute: Callable[["Store"], T]) -> T:
        """`compute(self)`, worked out once for all rules."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    @cached_property
    def _derived(self) -> dict[Callable[..., Any], Any]:
        return {}

    @cached_property
    def documents(self) -> dict[str, Document]:
        """Every file that was read, in path order."""
        documents = {}
        for path, file in sorted(self.snapshot.files.items()):
            known = self.parsed.get(path)
            same = known is not None and (known.file is file or known.file == file)
            documents[path] = known if known and same else Document(path, file)
        return documents

    def role(self, document: Document) -> Role:
        return document.derived(self.classify)

    def having(self, *roles: Role) -> list[Document]:
        if roles not in self._by_roles:
            self._by_roles[roles] = [document for document, role in self._roles if role in roles]
        return self._by_roles[roles].copy()

    @cached_property
    def _by_roles(self) -> dict[tuple[Role, ...], list[Document]]:
        return {}

    @cached_property
    def _roles(self) -> list[tuple[Document, Role]]:
        return [(document, self.role(document)) for document in self.documents.values()]

    @cached_property
    def index(self) -> Document | None:
        return next(iter(self.having(Role.INDEX)), None)

    @cached_property
    def notes(self) -> list[Document]:
        return self.having(Role.NOTE)

    @cached_property
    def memories(self) -> list[Document]:
        """Notes and pages: whatever the agent takes as fact."""
        return self.having(*MEMORY_ROLES)

    @cached_property
    def schemas(self) -> dict[Document, FieldSchema]:
        """The files whose frontmatter the layout describes, in path order."""
        described = ((one, self.schema_of(self, one)) for one in self.documents.values())
        return {document: schema for document, schema in described if schema}
