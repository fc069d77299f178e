"""The splices that put recovered values into a state file. Whatever else it holds stays."""

import re
from collections.abc import Iterator, Mapping, Sequence

from memclean.layouts.state.file_format import (
    CLI_TABLE,
    METADATA,
    SECTIONS,
    SKILL_TABLE,
    TITLE,
    Table,
)
from memclean.layouts.state.fixes.rows import Rows
from memclean.layouts.state.outline import Outline
from memclean.layouts.state.validate import data_rows
from memclean.text.splice import Splice


def body_splices(source: str, outline: Outline, rows: Rows, now: str) -> Iterator[Splice]:
    """Yield the splices that write the tables and totals. `source` ends with a line end."""
    sections = outline.sections
    totals = {
        "Total Skills": str(len(rows.skills)),
        "Active CLIs": str(sum(cli.status == "active" for cli in rows.clis)),
        "Last Validation": now,
    }
    bodies = {
        CLI_TABLE.title: _table(source, outline, CLI_TABLE, rows.clis),
        SKILL_TABLE.title: _table(source, outline, SKILL_TABLE, rows.skills),
        METADATA: _bullets(totals),
    }
    if not sections:
        yield Splice(len(source), len(source), f"\n# {TITLE}\n")
    for position, title in enumerate(SECTIONS):
        section = sections.get(title.lower())
        if section is None:
            later = [
                sections[t.lower()].start for t in SECTIONS[position:] if t.lower() in sections
            ]
            text = f"## {title}\n\n{bodies[title]}"
            at = min(later, default=len(source))
            yield Splice(at, at, f"{text}\n" if later else f"\n{text}")
        elif title == METADATA:
            yield from _metadata_splices(source, section.body_start, section.end, totals)
        elif section.rows:
            first, *others = section.rows
            yield Splice(first.start, first.end, bodies[title])
            yield from (Splice(row.start, row.end) for row in others)
        else:
            yield Splice(section.body_start, section.body_start, f"\n{bodies[title]}")


def _table(source: str, outline: Outline, table: Table, rows: Sequence[tuple[str, ...]]) -> str:
    """Write a table. An unchanged row keeps its spacing, and any further cells."""
    width = len(table.columns)
    lines = {row.cells[:width]: source[row.start : row.end] for row in data_rows(outline, table)}
    section = outline.sections.get(table.title.lower())
    top = section.rows[:2] if section else ()
    if len(top) == 2 and top[0].cells[:width] == table.columns and top[1].is_rule:
        head = "".join(source[row.start : row.end] for row in top)
    else:
        dashes = "|".join("-" * (len(column) + 2) for column in table.columns)
        head = f"{_line(table.columns)}|{dashes}|\n"
    return head + "".join(lines.get(row) or _line(row) for row in rows)


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _metadata_splices(
    source: str, start: int, end: int, totals: dict[str, str]
) -> Iterator[Splice]:
    absent = {}
    for label, value in totals.items():
        if bullet := re.compile(rf"\*\*{label}(?:\*\*:|:\*\*)([^*\n]*)").search(source, start, end):
            yield Splice(*bullet.span(1), f" {value}")
        else:
            absent[label] = value
    at = start + len(source[start:end].rstrip("\n"))
    if absent:
        yield Splice(at, at, "\n" + _bullets(absent).removesuffix("\n" if at > start else ""))


def _bullets(totals: Mapping[str, str]) -> str:
    return "".join(f"- **{label}**: {value}\n" for label, value in totals.items())
