"""The format of Hefesto's MEMORY.md."""

from datetime import UTC, datetime
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex

STATE_FILE = "MEMORY.md"
TITLE = "Hefesto Project State"
METADATA = "State Metadata"
KEYS = ("hefesto_version", "initialized", "last_updated")
FORMAT_VERSION = "1.0.0"
NO_VERSION = "null"
METHODS = ("PATH", "config_directory", "manual")
STATUSES = ("active", "warning_no_path", "error_permission", "manual")
VERSION = lazy_regex(r"(?<![0-9])[0-9]++\.[0-9]++\.[0-9]++")
_SKILL_NAME = lazy_regex(r"[a-z0-9]++(?:-[a-z0-9]++)*+")
_LONGEST_SKILL_NAME = 64


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]


CLI_TABLE = Table(
    "Detected CLIs", ("CLI", "Detection Method", "Skills Directory", "Version", "Status")
)
SKILL_TABLE = Table("Skill Registry", ("Skill Name", "CLIs", "Created", "Last Modified"))
SECTIONS = (CLI_TABLE.title, SKILL_TABLE.title, METADATA)


class CliRow(NamedTuple):
    name: str
    method: str
    folder: str
    version: str
    status: str


class SkillRow(NamedTuple):
    name: str
    clis: str
    created: str
    modified: str

    @property
    def cli_names(self) -> list[str]:
        return [name.strip() for name in self.clis.split(",")]


class Cli(NamedTuple):
    command: str
    skills_folders: tuple[str, ...]
    config_folders: tuple[str, ...]
    """In the home folder."""


def _usual(name: str) -> Cli:
    return Cli(name, (f".{name}/skills/",), (f".{name}",))


CLIS = {
    "claude": _usual("claude"),
    "gemini": _usual("gemini"),
    "codex": _usual("codex"),
    "copilot": Cli(
        "code", (".github/skills/", ".copilot/skills/"), (".vscode", ".github", ".copilot")
    ),
    "opencode": _usual("opencode"),
    "cursor": _usual("cursor"),
    "qwen": _usual("qwen"),
}


def is_skill_name(name: str) -> bool:
    return len(name) <= _LONGEST_SKILL_NAME and bool(_SKILL_NAME.fullmatch(name))


def iso_time(text: str) -> datetime | None:
    """Parse an ISO 8601 time, the only kind that Hefesto reads. No zone means UTC."""
    try:
        when = datetime.fromisoformat(text)
        return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def in_order(earlier: str, later: str) -> bool:
    first, second = iso_time(earlier), iso_time(later)
    return first is not None and second is not None and first <= second


def stamp(when: datetime) -> str:
    return when.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
