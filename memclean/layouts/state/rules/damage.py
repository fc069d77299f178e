"""The rules for a state file that Hefesto would refuse. One validation feeds them all."""

from collections.abc import Iterator
from functools import partial

from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import validation_of
from memclean.model.finding import Finding, Severity
from memclean.rules.frontmatter import FRONTMATTER_RULES
from memclean.rules.rule import Rule
from memclean.store.store import Store

_WHY = "Hefesto validates MEMORY.md before each command that reads it, and stops at a fault."


def _faults(name: str, store: Store) -> Iterator[Finding[None]]:
    """Report the validation's faults that belong to the rule of this name."""
    validation = validation_of(store)
    rule = next(rule for rule in DAMAGE_RULES if rule.name == name)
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


STATE_EMPTY = Rule(
    name="state-empty",
    severity=Severity.CRITICAL,
    heading="Empty state file",
    finds="A MEMORY.md that is empty, or holds nothing readable.",
    why=_WHY,
    repair="`rebuild-state` writes a new one from the skills folders.",
    check=partial(_faults, "state-empty"),
)
TABLE_INVALID = Rule(
    name="table-invalid",
    severity=Severity.CRITICAL,
    heading="Broken tables",
    finds="A missing section, a wrong header row, or a row with too few cells.",
    why=_WHY,
    repair="`rebuild-state` rebuilds the tables from the skills folders.",
    check=partial(_faults, "table-invalid"),
)
VALUE_INVALID = Rule(
    name="value-invalid",
    severity=Severity.CRITICAL,
    heading="Invalid rows",
    finds="A row that is listed twice, holds an invalid value, or names a CLI that is not listed.",
    why=_WHY,
    repair="`rebuild-state` keeps the valid rows, and takes the others from the skills folders.",
    check=partial(_faults, "value-invalid"),
)
# Hefesto's own validation decides here: it is stricter than a `FieldSchema`, and it also has to
# judge backups and the results of edits.
HEAD_RULES = tuple(
    rule.variant(partial(_faults, rule.name), severity=Severity.CRITICAL)
    for rule in FRONTMATTER_RULES
)
DAMAGE_RULES: tuple[Rule, ...] = (STATE_EMPTY, *HEAD_RULES, TABLE_INVALID, VALUE_INVALID)
