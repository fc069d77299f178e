"""Hermes Agent's two files of entries, each with a size limit and a lock."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from memclean.agents.agent import Agent, Place
from memclean.agents.config_file import folder_from, limit_in, setting, wrong_kind, yaml_faults
from memclean.model.group import Change
from memclean.model.machine import Machine
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.encoding import decode

_DELIMITER = "\n§\n"
_LIMITS = {"MEMORY.md": ("memory_char_limit", 2_200), "USER.md": ("user_char_limit", 1_375)}


class Hermes(Agent, frozen=True):
    name = "Hermes"
    rank = 70
    shapes = (".hermes/memories", ".hermes/profiles/*/memories")
    essential = frozenset(map(str.lower, _LIMITS))
    start_files = essential
    what_loads = "MEMORY.md and USER.md"

    @classmethod
    def stores(cls, machine: Machine) -> Iterator[Place]:
        for home in _homes(machine):
            yield Place(home / "memories", is_shared=True)
            for root in machine.glob(home / "profiles", "*/memories"):
                yield Place(root, name=root.parent.name, is_shared=True)

    @classmethod
    def in_project(cls, machine: Machine) -> list[Path]:
        named = folder_from(machine, "HERMES_HOME")
        return [home / "memories" for home in ([named] if named else _homes(machine))]

    @classmethod
    def has_marks(cls, machine: Machine) -> bool:
        # Codex comes later, and may quote such entries.
        is_codex = machine.stat("memory_summary.md")
        return not is_codex and any(machine.ask(name, _has_delimiter) for name in _LIMITS)

    @classmethod
    def at(cls, machine: Machine) -> Agent:
        config = machine.root.parent / "config.yaml"
        limits, notices = {}, list(yaml_faults(machine, config, {"memory": dict}))
        for name, (key, usual) in _LIMITS.items():
            configured = setting(machine, config, "memory", key)
            limits[name.lower()] = limit_in(configured) or usual
            notices += wrong_kind(config, f"memory.{key}", configured, int)
        # Hermes makes a lock file on its first write; memclean leaves no file of its own.
        locks = (machine.root / f"{name}.lock" for name in _LIMITS)
        return cls(limits, tuple(filter(machine.stat, locks)), notices=tuple(notices))

    def size(self, document: Document) -> int:
        return len(_DELIMITER.join(dict.fromkeys(_entries(document.source))))

    def objections(self, store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
        for change in changes:
            if change.path in _LIMITS and change.after is not None:
                before, after = (decode(data or b"").text for data in (change.before, change.after))
                if _loose_delimiters(after) > _loose_delimiters(before):
                    yield f"Hermes parts the entries of {change.path} only at a line of just §"
                limit = self.limits[change.path.lower()]
                if _longest(after) > max(limit, _longest(before)):
                    yield f"Hermes would stop editing {change.path}: an entry exceeds its limit"


def _homes(machine: Machine) -> list[Path]:
    """Hermes's home folders: the named one, and the usual ones of Windows and other systems."""
    local = folder_from(machine, "LOCALAPPDATA")
    usual = (local and local / "hermes", machine.home / ".hermes")
    return list(filter(None, (folder_from(machine, "HERMES_HOME"), *usual)))


def _has_delimiter(text: str) -> bool:
    return _DELIMITER in text


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(_DELIMITER) if entry.strip()]


def _longest(text: str) -> int:
    return max(map(len, _entries(text)), default=0)


def _loose_delimiters(text: str) -> int:
    return sum(line.strip() == "§" for line in text.split("\n")) - text.count(_DELIMITER)


AGENT = Hermes
