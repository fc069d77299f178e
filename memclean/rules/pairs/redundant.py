"""A note that only repeats the project's instructions."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.removal import offer_archive
from memclean.rules.pairs.clues import quote
from memclean.rules.pairs.instructions import echoes_of
from memclean.rules.rule import Rule
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding]:
    for echo in echoes_of(store):
        if not echo.clash:
            yield REDUNDANT.finding(
                echo.note.path,
                f"{echo.instruction.source} already says this.",
                line=echo.sentence.line,
                evidence=(quote(echo.note, echo.sentence), echo.instruction),
            )


REDUNDANT = Rule(
    name="redundant",
    severity=Severity.INFO,
    heading="Already in the instructions",
    finds="A note whose main point stands in a CLAUDE.md, AGENTS.md or rules file that is loaded.",
    why=(
        "The agent reads the instructions anyway. The note costs an index line, and stays behind "
        "when they change."
    ),
    repair="Archive the note, once anything that it adds has moved to the instructions.",
    check=check,
    planners=(offer_archive,),
)
