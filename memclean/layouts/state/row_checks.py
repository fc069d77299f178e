"""What is wrong with one row of a table, as a sentence; None for a sound row."""

from collections.abc import Container

from memclean.layouts.state.file_format import (
    CLIS,
    METHODS,
    NO_VERSION,
    STATUSES,
    VERSION,
    CliRow,
    SkillRow,
    in_order,
    is_skill_name,
    iso_time,
)
from memclean.text.wording import clipped


def cli_row_fault(row: CliRow, seen: Container[str]) -> str | None:
    if row.name in seen:
        return f"The CLI {_quoted(row.name)} is listed twice."
    if row.method not in METHODS:
        return f"{_quoted(row.method)} is not a detection method."
    return None if row.status in STATUSES else f"{_quoted(row.status)} is not a status."


def cli_row_quibble(row: CliRow) -> str | None:
    """Return what is wrong with the row, where Hefesto would only warn of it."""
    if row.name not in CLIS:
        return f"{_quoted(row.name)} is not a CLI that Hefesto supports."
    if row.version != NO_VERSION and not VERSION.fullmatch(row.version):
        return f"{_quoted(row.version)} is neither a version like 1.0.0 nor {NO_VERSION}."
    return None


def skill_row_fault(row: SkillRow, seen: Container[str], clis: Container[str]) -> str | None:
    name = _quoted(row.name)
    if row.name in seen:
        return f"The skill {name} is listed twice."
    if not is_skill_name(row.name):
        return f"{name} is not a skill name: lower case, digits and hyphens, at most 64."
    if unknown := [cli for cli in row.cli_names if cli not in clis]:
        return f"{name} names {_quoted(unknown[0])}, which is not a detected CLI."
    if not iso_time(row.created) or not iso_time(row.modified):
        return f"A time of {name} is not ISO 8601."
    return None if in_order(row.created, row.modified) else f"{name} changed before it was created."


def _quoted(cell: str) -> str:
    return f'"{clipped(cell, 40)}"'
