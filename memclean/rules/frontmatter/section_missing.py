"""A body that lacks a section which its layout asks for."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding[None]]:
    for document, schema in store.schemas.items():
        missing = [
            f'"{name}"' for name, has in schema.sections.items() if not document.derived(has)
        ]
        if missing:
            severity = Severity.WARNING if schema.needs_sections else None
            message = f"No {' or '.join(missing)} section."
            yield SECTION_MISSING.finding(document.path, message, severity)


SECTION_MISSING = Rule(
    name="section-missing",
    severity=Severity.INFO,
    heading="No Why or How to apply",
    finds='A feedback or project note with no "Why" or "How to apply", or a wiki page with no '
    '"Notes and lessons learned".',
    why="Given a bare rule, the agent cannot judge the cases that the rule did not foresee. A wiki "
    "files its corrections under that heading.",
    repair="Add a note's in your own words. `add-section` adds a wiki page's heading.",
    check=check,
    is_one_row=True,
)
