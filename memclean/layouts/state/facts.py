"""What the tables would say, going by the skills folders, PATH and the config folders."""

from collections.abc import Iterator
from datetime import UTC, datetime

from memclean.language.dates.timestamps import read_timestamp
from memclean.layouts.state.file_format import (
    CLIS,
    NO_VERSION,
    VERSION,
    CliRow,
    SkillRow,
    is_skill_name,
    stamp,
)
from memclean.layouts.state.options import CLI_VERSIONS
from memclean.model.evidence import LayoutFacts
from memclean.model.machine import Machine
from memclean.model.settings import Settings
from memclean.store.store import Store
from memclean.text.frontmatter.header import read_header

NOTHING_FOUND = "No CLI's skills folder was found. Was Hefesto set up in this project?"


class StateFacts(LayoutFacts, frozen=True):
    clis: tuple[CliRow, ...] = ()
    skills: tuple[SkillRow, ...] = ()
    misnamed: tuple[str, ...] = ()
    """Skill folders whose names the registry cannot hold."""


def facts_of(store: Store) -> StateFacts:
    facts = store.evidence.layout
    return facts if isinstance(facts, StateFacts) else StateFacts()


def gather(machine: Machine, settings: Settings, now: datetime) -> StateFacts:
    clis = []
    copies: dict[str, list[tuple[str, str]]] = {}
    for name, cli in CLIS.items():
        folders = [folder for folder in cli.skills_folders if _is_folder(machine, folder)]
        if folders:
            clis.append(_cli_row(machine, name, folders[0], bool(CLI_VERSIONS.value(settings))))
        for skill, path in _skills_in(machine, folders):
            copies.setdefault(skill, []).append((name, path))
    names = sorted(copies)
    return StateFacts(
        clis=tuple(clis),
        skills=tuple(_skill_row(machine, n, copies[n], now) for n in names if is_skill_name(n)),
        misnamed=tuple(name for name in names if not is_skill_name(name)),
    )


def _cli_row(machine: Machine, name: str, folder: str, may_run: bool) -> CliRow:
    cli = CLIS[name]
    if command := next(filter(machine.has_command, (cli.command, name)), None):
        version = VERSION.search(machine.command_version(command) or "") if may_run else None
        return CliRow(name, "PATH", folder, version[0] if version else NO_VERSION, "active")
    if any(_is_folder(machine, str(machine.home / config)) for config in cli.config_folders):
        return CliRow(name, "config_directory", folder, NO_VERSION, "warning_no_path")
    return CliRow(name, "manual", folder, NO_VERSION, "manual")


def _skills_in(machine: Machine, folders: list[str]) -> Iterator[tuple[str, str]]:
    for folder in folders:
        for name in machine.names(folder):
            if not name.startswith(".") and _is_folder(machine, folder + name):
                yield name, folder + name


def _skill_row(
    machine: Machine, name: str, copies: list[tuple[str, str]], now: datetime
) -> SkillRow:
    """Make a skill's row: created with its oldest copy, and modified with its newest."""
    times = [time for _, path in copies for time in _times_of(machine, path)] or [now]
    clis = ", ".join(dict.fromkeys(cli for cli, _ in copies))
    declared = [time for _, path in copies if (time := _declared_creation(machine, path))]
    created = min(declared or times)
    return SkillRow(name, clis, stamp(created), stamp(max(created, *times)))


def _times_of(machine: Machine, folder: str) -> list[datetime]:
    stat = machine.stat(f"{folder}/SKILL.md") or machine.stat(folder)
    return [datetime.fromtimestamp(stat.mtime, UTC)] if stat else []


def _declared_creation(machine: Machine, folder: str) -> datetime | None:
    header = read_header(machine.text(f"{folder}/SKILL.md") or "")
    created = read_timestamp(header.value("created")) if header else None
    return created.when if created else None


def _is_folder(machine: Machine, path: str) -> bool:
    stat = machine.stat(path)
    return stat is not None and stat.is_folder
