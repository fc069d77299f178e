"""Where a schema store lies, and what its agent's home folder says about it."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from memclean.layouts.schema.page_types import FOLDERS
from memclean.model.evidence import LayoutFacts
from memclean.model.machine import Machine
from memclean.model.settings import Settings
from memclean.text.header import read_header

_MEMORY = ("workspace", "memory")


@dataclass(frozen=True)
class SchemaFacts(LayoutFacts):
    schema: str | None = None
    """The text of the schema.md in the agent's home folder."""
    schema_path: str = ""


def recognises(machine: Machine) -> bool:
    names = {name.lower(): name for name in machine.names()}
    if "index.md" in names:
        header = read_header(machine.text(names["index.md"]) or "")
        if header and header.value("type").lower().split()[:1] == ["index"]:
            return True
    folders = names.keys() & FOLDERS
    if not folders or "memory.md" in names:
        return False
    # Many a website has an index.md beside projects/ or concepts/, so those count for less.
    signs = len(folders | (names.keys() & {"index.md", "log.md"}))
    is_enough = signs >= 2 if folders & {"people", "attention"} else signs >= 3
    has_own_name = not names.keys().isdisjoint({"index.md", "log.md", "attention"})
    return (is_enough and has_own_name) or _schema_file(machine) is not None


def usual_places(machine: Machine) -> list[Path]:
    """The folder that was named may itself be the agent's home."""
    homes = [machine.root] if machine.stat("schema.md") else []
    if named := machine.env("HERMES_HOME"):
        homes.append(machine.home / named[2:] if named.startswith("~/") else Path(named).absolute())
    return [home.joinpath(*_MEMORY) for home in homes]


def gather(machine: Machine, _settings: Settings, _now: datetime) -> SchemaFacts:
    path = _schema_file(machine)
    return SchemaFacts(schema=machine.text(path), schema_path=str(path)) if path else SchemaFacts()


def _schema_file(machine: Machine) -> Path | None:
    if machine.root.parts[-2:] != _MEMORY:
        return None
    path = machine.root.parents[1] / "schema.md"
    return path if machine.stat(path) else None
