"""A schema.md that asks for something else than the built-in schema."""

from collections.abc import Iterator

from memclean.layouts.schema.contract import contract_of
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding]:
    contract = store.derived(contract_of)
    if found := contract.differences():
        more = f" (and {len(found) - 1} more)" if found[1:] else ""
        yield SCHEMA_DIFFERS.finding(
            contract.source if contract.source in store.documents else "schema.md",
            f"Differs from the built-in schema. {found[0]}{more}.",
            key="\n".join(found),
            evidence=tuple(Clue(difference, contract.source) for difference in found),
        )


SCHEMA_DIFFERS = Rule(
    name="schema-differs",
    severity=Severity.WARNING,
    heading="Another schema than ours",
    finds="A schema.md, in the store or in the agent's home folder, whose required keys or decay "
    "windows differ from the built-in schema.",
    why="memclean follows its windows and asks for no key that it leaves out, but does not check "
    "the keys that it adds.",
    repair="None. Keep this finding if the difference is meant.",
    check=check,
)
