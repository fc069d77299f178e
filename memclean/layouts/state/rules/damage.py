"""The rules for a state file that Hefesto would refuse. One validation feeds them all."""

from collections.abc import Iterator

from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import validation_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store

_KEEPS_VALUES = "writes new frontmatter from the values that can still be read, and rescans"


def _rule(name: str, heading: str, finds: str, repair: str) -> Rule:
    def check(store: Store) -> Iterator[Finding]:
        validation = validation_of(store)
        for fault in validation.faults if validation else ():
            if fault.rule == name:
                line_at = store.documents[STATE_FILE].line_at
                yield rule.finding(
                    STATE_FILE,
                    fault.message,
                    None if fault.is_fatal else Severity.WARNING,
                    line=None if fault.offset is None else line_at(fault.offset),
                    key=fault.key,
                )

    rule = Rule(
        name=name,
        severity=Severity.CRITICAL,
        heading=heading,
        finds=finds,
        why="Hefesto validates MEMORY.md before each command that reads it, and stops at a fault.",
        repair=f"`rebuild-state` backs the file up, {repair}.",
        check=check,
    )
    return rule


DAMAGE_RULES = (
    _rule(
        "state-empty",
        "Empty state file",
        "A MEMORY.md that is empty, or holds nothing readable.",
        "and writes a new one from the skills folders",
    ),
    _rule(
        "frontmatter-missing", "No frontmatter", "A state file with no frontmatter.", _KEEPS_VALUES
    ),
    _rule(
        "frontmatter-invalid",
        "Broken frontmatter",
        "Frontmatter that is not closed, or that YAML refuses.",
        _KEEPS_VALUES,
    ),
    _rule(
        "field-missing",
        "Missing fields",
        "No hefesto_version, initialized or last_updated.",
        _KEEPS_VALUES,
    ),
    _rule(
        "field-invalid",
        "Invalid fields",
        "A version that is not x.y.z, a time that is not ISO 8601, or times in the wrong order.",
        _KEEPS_VALUES,
    ),
    _rule(
        "table-invalid",
        "Broken tables",
        "A missing section, a wrong header row, or a row with too few cells.",
        "keeps the frontmatter, and rebuilds the tables from the skills folders",
    ),
    _rule(
        "value-invalid",
        "Invalid rows",
        "A row with an invalid name, method, status, version or time, a reference to a CLI that "
        "is not listed, or a second row of the same name.",
        "keeps the valid rows, and takes the others from the skills folders",
    ),
)
