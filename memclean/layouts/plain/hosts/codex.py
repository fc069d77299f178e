"""Codex's memories, which it generates from a database."""

from pathlib import Path

from memclean.layouts.config_file import folder_from
from memclean.layouts.plain.host import Host
from memclean.model.machine import Machine
from memclean.store.document import Document
from memclean.store.store import Role, Store

_SIGNS = frozenset({"memory_summary.md", "raw_memories.md", "rollout_summaries"})
_SUMMARY_BYTES = 10_000
"""Codex cuts the summary at 2,500 tokens, which it takes to be four bytes each."""


class Codex(Host, frozen=True):
    name = "Codex"
    read_only = (
        "Codex generates this store and would overwrite any repair, so it is read-only. "
        "Ask Codex to change what it remembers."
    )

    start_files = ("memory_summary.md",)

    def loads(self, store: Store) -> list[str]:
        cut = (text.encode(errors="replace")[:_SUMMARY_BYTES] for text in super().loads(store))
        return [data.decode(errors="ignore") for data in cut]

    def classify(self, document: Document) -> Role:
        # Every other file is a source or a digest of this one, and repeats it by design.
        role = super().classify(document)
        return Role.LOG if role is Role.PAGE and document.path != "MEMORY.md" else role


def folder(machine: Machine) -> Path:
    return (folder_from(machine, "CODEX_HOME") or machine.home / ".codex") / "memories"


def detect(machine: Machine) -> Host | None:
    names = machine.names()
    signs = _SIGNS.intersection(names)
    # A note of another agent can have such a name, but then it has frontmatter.
    is_generated = any(not (machine.text(sign) or "").startswith("---") for sign in signs)
    by_content = is_generated and len(signs) + ("MEMORY.md" in names) > 1
    by_place = machine.root == folder(machine) or machine.root.match(".codex/memories")
    return Codex() if by_content or by_place else None
