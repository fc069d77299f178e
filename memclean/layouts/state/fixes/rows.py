"""Which rows the rebuilt tables get."""

from collections.abc import Iterable
from typing import NamedTuple

from memclean.layouts.state.facts import StateFacts
from memclean.layouts.state.file_format import (
    CLI_TABLE,
    CLIS,
    NO_VERSION,
    SKILL_TABLE,
    VERSION,
    CliRow,
    SkillRow,
    in_order,
)
from memclean.layouts.state.outline import Outline
from memclean.layouts.state.row_checks import cli_row_fault, skill_row_fault
from memclean.layouts.state.validate import data_rows


class Rows(NamedTuple):
    clis: list[CliRow]
    skills: list[SkillRow]


def written_rows(outline: Outline) -> Rows:
    return Rows(
        [CliRow(*row.cells[:5]) for row in data_rows(outline, CLI_TABLE)],
        [SkillRow(*row.cells[:4]) for row in data_rows(outline, SKILL_TABLE)],
    )


def corrected(written: Rows, found: StateFacts) -> Rows:
    """Keep the valid rows as they stand, and take from the disk whatever they leave out."""
    scanned = rescanned(written, found)
    clis: dict[str, CliRow] = {}
    for cli in written.clis:
        if cli.name in CLIS and not cli_row_fault(cli, clis):
            clis[cli.name] = cli._replace(version=_version_in([cli]))
    clis |= {cli.name: cli for cli in scanned.clis if cli.name not in clis}
    on_disk = {skill.name for skill in scanned.skills}
    skills: dict[str, SkillRow] = {}
    for skill in written.skills:
        listed = [name for name in skill.cli_names if name in clis]
        if listed != skill.cli_names and skill.name not in on_disk:
            skill = skill._replace(clis=", ".join(listed))
        if not skill_row_fault(skill, skills, clis):
            skills[skill.name] = skill
    skills |= {skill.name: skill for skill in scanned.skills if skill.name not in skills}
    return Rows(list(clis.values()), list(skills.values()))


def rescanned(written: Rows, found: StateFacts) -> Rows:
    """Take the rows from the disk, keeping the old rows' versions and days of creation."""
    clis = []
    for cli in found.clis:
        old = (row for row in written.clis if row.name == cli.name and cli.method == "PATH")
        clis.append(cli._replace(version=_version_in([cli, *old])))
    created = {row.name: row.created for row in reversed(written.skills)}
    skills = []
    for skill in found.skills:
        is_known = in_order(created.get(skill.name, ""), skill.modified)
        skills.append(skill._replace(created=created[skill.name]) if is_known else skill)
    return Rows(clis, skills)


def _version_in(rows: Iterable[CliRow]) -> str:
    return next((found[0] for row in rows if (found := VERSION.search(row.version))), NO_VERSION)
