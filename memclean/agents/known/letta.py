"""Letta Code's memory: a git checkout for each agent, whose system/ is always in the prompt."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from memclean.agents.agent import Agent, Place
from memclean.agents.config_file import folder_from, json_faults, json_file, wrong_kind
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.rules.frontmatter import FRONTMATTER_RULES
from memclean.rules.frontmatter.fixes.inferred_fields import inferred
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.store.document import Document
from memclean.store.fields import FieldSchema, word_of
from memclean.store.store import Role, Store

_SYSTEM = "system/"
_SETTINGS = ".letta/settings.local.json"
_UNTIL_COMMITTED = "Letta loads only what is committed: run `git commit` in the store afterwards."


class Letta(Agent, frozen=True):
    name = "Letta"
    rank = 45
    shapes = (".letta/agents/*/memory", "lc-local-backend/memfs/*/memory")
    lasting_folder = _SYSTEM
    what_loads = "system/, and the other files' names"
    rules = (BROKEN_LINK, *FRONTMATTER_RULES)

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        home = machine.home / ".letta"
        local = folder_from(machine, "LETTA_LOCAL_BACKEND_DIR") or home / "lc-local-backend"
        for folder in (home / "agents", local / "memfs"):
            for root in machine.glob(folder, "*/memory"):
                yield Place(root, name=root.parent.name, is_shared=True)

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        """The store of the agent that last ran in the project."""
        last = json_file(machine, Path(_SETTINGS)).get("lastAgent")
        return [place.root for place in cls.stores(machine) if place.name == last] if last else []

    @classmethod
    def bad_settings(cls, machine: Machine) -> Iterator[str]:
        path = machine.root / _SETTINGS
        yield from json_faults(machine, path)
        yield from wrong_kind(path, "lastAgent", json_file(machine, path).get("lastAgent"), str)

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        headed = (machine.text(f"{_SYSTEM}{name}.md") or "" for name in ("persona", "human"))
        return any(text.startswith("---") for text in headed) and not machine.stat("MEMORY.md")

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        return cls(notices=(_UNTIL_COMMITTED,) if machine.stat(".git") else ())

    def classify(self, document: Document) -> Role:
        return Role.OTHER if document.path.startswith("skills/") else super().classify(document)

    def schema_of(self, store: Store, document: Document) -> FieldSchema | None:
        """The fields that Letta's commit hook asks of two folders. It refuses any further key."""
        is_checked = document.path.startswith((_SYSTEM, "reference/"))
        if is_checked and store.role(document) is Role.PAGE:
            return FieldSchema(required=("description",), infer=partial(inferred, store))
        return None

    def loads(self, store: Store) -> list[str]:
        files = (d for d in store.documents.values() if d.is_markdown)
        return [d.body if d.path.startswith(_SYSTEM) else d.path for d in files]

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        for old in filter(None, (store.documents.get(change.path) for change in changes)):
            is_for_secret = mechanism == "edit" and old.secrets
            if old.is_markdown and word_of(old, "read_only") == "true" and not is_for_secret:
                yield f"Letta marks {old.path} as read-only"


AGENT = Letta
