"""A schema.md that asks for something else than the built-in schema."""

from collections.abc import Iterator

from memclean.layouts.schema.contract import differences
from memclean.layouts.schema.surroundings import SchemaFacts
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Role, Store


def check(store: Store) -> Iterator[Finding]:
    schemas = [(d.path, d.text) for d in store.having(Role.OTHER) if d.path.lower() == "schema.md"]
    facts = store.evidence.layout
    if isinstance(facts, SchemaFacts) and facts.schema is not None:
        schemas.append((facts.schema_path, facts.schema))
    for source, text in schemas[:1]:
        if found := differences(text):
            more = f" (and {len(found) - 1} more)" if found[1:] else ""
            yield SCHEMA_DIFFERS.finding(
                source if source in store.documents else "schema.md",
                f"Differs from the built-in schema. {found[0]}{more}.",
                key="\n".join(found),
                evidence=tuple(Clue(difference, source) for difference in found),
            )


SCHEMA_DIFFERS = Rule(
    name="schema-differs",
    severity=Severity.WARNING,
    heading="Another schema than ours",
    finds="A schema.md, in the store or in the agent's home folder, whose required keys or decay "
    "windows differ from the built-in schema.",
    why="memclean checks pages against its built-in schema, so its findings on those keys and "
    "windows may not be what your agent expects.",
    repair="None. Keep this finding if the difference is meant.",
    check=check,
)
