"""A note that disagrees with another, or with the project's instructions."""

from collections.abc import Iterator

from msgspec.structs import replace

from memclean.model.finding import Clue, Finding, Severity
from memclean.repairs.removal import offer_archive
from memclean.rules.pairs.clues import clashing_quotes, quote
from memclean.rules.pairs.instructions import echoes_of
from memclean.rules.pairs.judge import Kind, Pair
from memclean.rules.pairs.survey import pairs_of
from memclean.rules.rule import Rule
from memclean.store.age import Dated, age_of
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding]:
    for pair in pairs_of(store):
        if pair.kind is Kind.CONFLICT:
            yield _between_notes(store, pair)
    for echo in echoes_of(store):
        if echo.clash:
            yield CONFLICT.finding(
                echo.note.path,
                f"Disagrees with {echo.instruction.source}: {echo.clash}.",
                line=echo.sentence.line,
                key=echo.file,
                evidence=(quote(echo.note, echo.sentence), echo.instruction),
            )


def _between_notes(store: Store, pair: Pair) -> Finding:
    clash = pair.comparison.disagreement
    assert clash
    changed = [age_of(store, note).changed for note in pair.notes]
    clues = [
        replace(clue, when=dated.when.date().isoformat() if dated else None)
        for clue, dated in zip(clashing_quotes(pair), changed, strict=True)
    ]
    left, right = pair.notes
    lines = (clash.left.line, clash.right.line)
    others = (p for p in pair.comparison.passages if p[0] != lines[0] and p[1] != lines[1])
    return CONFLICT.finding(
        left.path,
        f"Disagrees with {right.path}: {clash.what} ({pair.similarity:.0%} similar).",
        line=clash.left.line,
        key=right.path,
        related=(right.path,),
        evidence=(*clues, _which_is_newer(pair, *changed)),
        passages=tuple(sorted([lines, *others])),
    )


def _which_is_newer(pair: Pair, left: Dated | None, right: Dated | None) -> Clue:
    if left and right:
        for note, new, old in ((pair.notes[0], left, right), (pair.notes[1], right, left)):
            is_certain = new.certain and old.certain
            # A checkout or a copy gives all files nearly the same time.
            if (new.when - old.latest).total_seconds() > (0 if is_certain else 60):
                return Clue(
                    f"{note.path} {'is' if is_certain else 'seems'} newer: changed "
                    f"{new.when:%Y-%m-%d}, the other {old.when:%Y-%m-%d}.",
                    " and ".join(dict.fromkeys([new.source, old.source])),
                )
    return Clue("Their dates do not tell which note is newer.")


CONFLICT = Rule(
    name="conflict",
    severity=Severity.WARNING,
    heading="Notes that disagree",
    finds=(
        "Two notes on one subject that disagree: always and never, another number, tool or "
        "version, or a status that one of them overturns. Also a note that disagrees with the "
        "CLAUDE.md, AGENTS.md or rules files that the agent loads."
    ),
    why="The agent follows whichever it happens to recall, so it acts differently from day to day.",
    repair="Decide which holds, then edit or archive the other. Opposites are never merged.",
    check=check,
    planners=(offer_archive,),
)
