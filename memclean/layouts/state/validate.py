"""Every fault of a state file. Hefesto's own validator stops at the first."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from memclean.layouts.state.file_format import (
    CLI_TABLE,
    KEYS,
    SECTIONS,
    SKILL_TABLE,
    STATE_FILE,
    VERSION,
    CliRow,
    SkillRow,
    Table,
    in_order,
    iso_time,
)
from memclean.layouts.state.options import FORCE
from memclean.layouts.state.outline import Outline, Row, is_wreck, outline_of
from memclean.layouts.state.row_checks import cli_row_fault, cli_row_quibble, skill_row_fault
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.frontmatter.strict_yaml import BadYaml, load


class Fault(NamedTuple):
    rule: str
    key: str
    message: str
    offset: int | None = None
    is_fatal: bool = True
    """Hefesto refuses the file, where otherwise it only warns."""


class Validation(Struct, frozen=True):
    outline: Outline
    faults: tuple[Fault, ...] = ()
    is_handwritten: bool = False

    @property
    def is_sound(self) -> bool:
        return not self.faults and not self.is_handwritten

    def has(self, *rules: str) -> bool:
        return any(fault.rule in rules for fault in self.faults)


def validation_of(store: Store) -> Validation | None:
    """Validate the state file. None if it is missing or was not read."""
    document = store.documents.get(STATE_FILE)
    return document.derived(validate) if document else None


def wants_rebuild(store: Store) -> bool:
    validation = validation_of(store)
    if validation is None or validation.is_handwritten:
        return False
    return bool(validation.faults or FORCE.value(store.settings))


def validate(document: Document) -> Validation:
    outline = outline_of(document.text)
    if outline.is_generated:
        return Validation(outline, (*_head_faults(document, outline), *_body_faults(outline)))
    if not is_wreck(document.text):
        return Validation(outline, is_handwritten=True)
    message = "Nothing readable is left in it." if document.text.strip() else "The file is empty."
    return Validation(outline, (Fault("state-empty", "", message),))


def data_rows(outline: Outline, table: Table) -> list[Row]:
    """The rows below the header that have enough cells."""
    return [row for row in _below_header(outline, table) if len(row.cells) >= len(table.columns)]


def _head_faults(document: Document, outline: Outline) -> Iterator[Fault]:
    header = document.header
    if not outline.head_end:
        yield Fault("frontmatter-missing", "", "The file has no frontmatter.", 0)
        return
    if header is None or header.body_start > outline.head_end:
        yield Fault("frontmatter-invalid", "", "The frontmatter's --- lines are broken.", 0)
        return
    try:
        loaded = load(document.text[header.start : header.end])
    except BadYaml as bad:
        offset = header.start + bad.offset
        yield Fault("frontmatter-invalid", "", f"The frontmatter {bad.reason}.", offset)
        return
    for key in KEYS:
        if loaded.get(key) is None or key not in outline.values:
            yield Fault("field-missing", key, f"The frontmatter has no {key}.", 0)
        elif flaw := value_flaw(outline, key):
            yield Fault("field-invalid", key, f"{key} {flaw}.", outline.values[key].offset)


def value_flaw(outline: Outline, key: str) -> str | None:
    texts = {name: value.text for name, value in outline.values.items()}
    if key == "hefesto_version":
        return None if VERSION.fullmatch(texts.get(key, "")) else "is not a version like 1.0.0"
    if not iso_time(texts.get(key, "")):
        return "is not an ISO 8601 time"
    start = texts.get("initialized", "")
    return "is before initialized" if iso_time(start) and not in_order(start, texts[key]) else None


def _body_faults(outline: Outline) -> Iterator[Fault]:
    for title in SECTIONS:
        if title.lower() not in outline.sections:
            yield Fault("table-invalid", title, f"The section {title} is missing.")
    for table in (CLI_TABLE, SKILL_TABLE):
        yield from _table_faults(outline, table)
    clis: set[str] = set()
    for row in data_rows(outline, CLI_TABLE):
        cli = CliRow(*row.cells[:5])
        fault = cli_row_fault(cli, clis)
        if message := fault or cli_row_quibble(cli):
            yield Fault("value-invalid", f"cli {cli.name}", message, row.start, bool(fault))
        clis.add(cli.name)
    # A row that lacks cells is reported already, and still names its CLI.
    clis |= {row.cells[0] for row in _below_header(outline, CLI_TABLE)}
    skills: set[str] = set()
    for row in data_rows(outline, SKILL_TABLE):
        skill = SkillRow(*row.cells[:4])
        # With no CLI table to refer to, every reference would be one more report of that.
        known = clis if clis or _has_header(outline, CLI_TABLE) else set(skill.cli_names)
        if message := skill_row_fault(skill, skills, known):
            yield Fault("value-invalid", f"skill {skill.name}", message, row.start)
        skills.add(skill.name)


def _table_faults(outline: Outline, table: Table) -> Iterator[Fault]:
    if section := outline.sections.get(table.title.lower()):
        if not _has_header(outline, table):
            message = f"The table under {table.title} lacks its header row."
            yield Fault("table-invalid", f"{table.title} header", message, section.start)
        for row in _below_header(outline, table):
            if len(row.cells) < len(table.columns):
                message = f"A row has {len(row.cells)} of its {len(table.columns)} cells."
                yield Fault("table-invalid", f"{table.title} {row.cells[0]}", message, row.start)


def _has_header(outline: Outline, table: Table) -> bool:
    section = outline.sections.get(table.title.lower())
    cells = section.rows[0].cells if section and section.rows else ()
    return " ".join(cells[: len(table.columns)]).lower() == " ".join(table.columns).lower()


def _below_header(outline: Outline, table: Table) -> list[Row]:
    section = outline.sections.get(table.title.lower())
    rows = section.rows if section else ()
    skips_first = _has_header(outline, table) or any(row.is_rule for row in rows[1:2])
    return [row for row in rows[skips_first:] if not row.is_rule]
