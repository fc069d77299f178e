"""Codex's memories, which it generates from a database."""

from pathlib import Path

from memclean.agents.agent import Agent, Cut, Place
from memclean.agents.config_file import folder_from
from memclean.model.machine import Machine
from memclean.store.document import Document
from memclean.store.store import Role, Store

_SUMMARY = "memory_summary.md"
_SIGNS = frozenset({_SUMMARY, "raw_memories.md", "rollout_summaries"})
_SUMMARY_BYTES = 10_000
"""Codex cuts the summary at 2,500 tokens, which it takes to be four bytes each."""


class Codex(Agent, frozen=True):
    name = "Codex"
    rank = 80
    shapes = (".codex/memories",)
    read_only = (
        "Codex generates this store and would overwrite any repair, so it is read-only. "
        "Ask Codex to change what it remembers."
    )
    start_files = (_SUMMARY,)
    what_loads = f"{_SUMMARY}, up to {_SUMMARY_BYTES:,} bytes"
    unit = "byte"

    @classmethod
    def stores(cls, machine: Machine) -> list[Place]:
        return [Place(root, is_shared=True) for root in cls.in_project(machine)]

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        return [(folder_from(machine, "CODEX_HOME") or machine.home / ".codex") / "memories"]

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        names = machine.names()
        signs = _SIGNS.intersection(names)
        # A note of another agent can have such a name, but then it has frontmatter.
        is_generated = any(not (machine.text(sign) or "").startswith("---") for sign in signs)
        return is_generated and len(signs) + ("MEMORY.md" in names) > 1

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        return cls({_SUMMARY: _SUMMARY_BYTES})

    def size(self, document: Document) -> int:
        return len(document.file.data.strip())

    def cut(self, path: str) -> Cut:
        return Cut(0.5, 0.5)

    def loads(self, store: Store) -> list[str]:
        cut = (text.encode(errors="replace")[:_SUMMARY_BYTES] for text in super().loads(store))
        return [data.decode(errors="ignore") for data in cut]

    def classify(self, document: Document) -> Role:
        # Every other file is a source or a digest of this one, and repeats it by design.
        role = super().classify(document)
        return Role.LOG if role is Role.PAGE and document.path != "MEMORY.md" else role


AGENT = Codex
