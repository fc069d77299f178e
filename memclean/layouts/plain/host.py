"""What the agent that owns a folder expects of it. `Host` itself stands for an unknown one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from msgspec import Struct, field

from memclean.model.group import Change
from memclean.model.snapshot import Scope
from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.store import Role, Store
from memclean.text.file_names import is_archived, is_daily_log
from memclean.text.lazy_regex import lazy_regex

BOILERPLATE = lazy_regex(
    r"(?:README|CHANGELOG|CHANGES|HISTORY|LICEN[CS]E|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|AUTHORS"
    r"|CLAUDE|AGENTS|GEMINI|SKILL|(?i:readme))(?:\.[\w-]+)?\.md"
)
"""Markdown that is there for other reasons. In lower case, most are fine names for a memory."""
_TOOL_FOLDERS = ("node_modules", "__pycache__", "venv", "site-packages")


class Host(Struct, frozen=True):
    name: ClassVar[str] = "The agent"
    essential: ClassVar[frozenset[str]] = frozenset()
    """Lower-case paths that the agent looks for by name, and that are never removed or moved."""
    read_only: ClassVar[str | None] = None
    cuts_middle: ClassVar[bool] = False
    """Of a file over its limit, the agent loads only the start and the end."""
    start_files: ClassVar[Collection[str]] = ("memory.md",)
    """The lower-case paths that it loads in every conversation."""

    limits: Mapping[str, int] = field(default_factory=dict)
    """In characters, by lower-case path."""
    locks: tuple[Path, ...] = ()
    withheld: frozenset[str] = frozenset()
    total_limit: int | None = None
    """On all that loads of the files in `limits`."""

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

    def size(self, document: Document) -> int:
        return len(document.source.strip())

    def loads(self, store: Store) -> list[str]:
        """The texts that the agent is given in every conversation."""
        return [d.text for d in store.documents.values() if d.path.lower() in self.start_files]

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        """Why the agent would not put up with these changes."""
        yield from ()
