"""Where a schema store lies, and what its agent's home folder says about it."""

from datetime import datetime
from pathlib import Path

from memclean.agents.config_file import folder_from
from memclean.model.evidence import LayoutFacts
from memclean.model.machine import Machine
from memclean.model.settings import Settings

_MEMORY = ("workspace", "memory")


class SchemaFacts(LayoutFacts, frozen=True):
    schema: str | None = None
    """The text of the schema.md in the agent's home folder."""
    schema_path: str = ""


def usual_places(machine: Machine) -> list[Path]:
    """Return the memory folder under HERMES_HOME, and under the named folder if that is a home."""
    is_home = machine.stat("schema.md") or machine.stat(Path(*_MEMORY, "index.md"))
    homes = [machine.root if is_home else None, folder_from(machine, "HERMES_HOME")]
    return [home.joinpath(*_MEMORY) for home in homes if home]


def gather(machine: Machine, _settings: Settings, _now: datetime) -> SchemaFacts:
    path = schema_file(machine)
    return SchemaFacts(schema=machine.text(path), schema_path=str(path)) if path else SchemaFacts()


def schema_file(machine: Machine) -> Path | None:
    if machine.root.parts[-2:] != _MEMORY:
        return None
    path = machine.root.parents[1] / "schema.md"
    return path if machine.stat(path) else None
