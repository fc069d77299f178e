"""A note whose main point is the opposite of another's, or of an instruction."""

from collections.abc import Iterator
from itertools import starmap

from msgspec.structs import replace

from memclean.language.sentences import quoted
from memclean.model.finding import Clue, Finding, Severity
from memclean.model.passage import Compared
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.find_pairs import Pair, comparison_of
from memclean.rules.duplicates.fixes.by_kind import offer_archive_notes, offer_entry_edits
from memclean.rules.duplicates.fixes.merge import is_newer
from memclean.rules.duplicates.instructions import Line, matches_of, opposed_instructions
from memclean.rules.duplicates.line_profile import LineProfile, owner_of
from memclean.rules.duplicates.opposites import Opposites
from memclean.rules.duplicates.side_by_side import MatchingLines, side_by_side
from memclean.rules.rule import Rule
from memclean.store.age import Dated, age_of_lines
from memclean.store.passages import document_of
from memclean.store.store import Store


def check(store: Store) -> Iterator[Finding]:
    """One finding for each pair of notes, and for each note that opposes an instruction."""
    reported = set()
    opposed = [pair for pair in comparison_of(store).pairs if pair.opposites]
    # A hook mostly repeats its note, and one disagreement is one finding.
    for pair in sorted(opposed, key=_lines_in):
        owners = frozenset(map(owner_of, (pair.left, pair.right)))
        if pair.opposites and owners not in reported:
            reported.add(owners)
            yield (_with_line if _lines_in(pair) else _between_notes)(store, pair, pair.opposites)
    for match in matches_of(store):
        if match.difference:
            yield CONFLICT.finding(
                match.note.document.path,
                f"Disagrees with {match.source}: {match.difference}.",
                line=match.point.line,
                key=match.file.name + match.entry_key,
                evidence=match.evidence,
            ).carrying(match.entry)
    yield from starmap(_in_instructions, opposed_instructions(store))


def _in_instructions(ours: Line, theirs: Line, difference: str) -> Finding:
    clues = tuple(Clue(quoted(rule), f"{file.name}:{rule.line}") for file, rule in (ours, theirs))
    return CONFLICT.finding(
        document_of(ours[0]).path,
        f"This instruction disagrees with {clues[1].source}: {difference}.",
        line=ours[1].line,
        key=short_digest(*(clue.text for clue in clues)),
        evidence=clues,
    )


def _lines_in(pair: Pair) -> int:
    return isinstance(pair.left, LineProfile) + isinstance(pair.right, LineProfile)


def _with_line(store: Store, pair: Pair, opposites: Opposites) -> Finding[Compared]:
    """An entry or a hook has no date of its own, so neither side is called the newer."""
    sides = (pair.left.passage, pair.right.passage)
    return CONFLICT.finding(
        sides[0].path,
        f"Disagrees with {sides[1].place}: {opposites.difference}.",
        evidence=(pair.left.quote(opposites.left), pair.right.quote(opposites.right)),
        **side_by_side(store, sides),
    ).carrying(Compared(sides))


def _between_notes(store: Store, pair: Pair, opposites: Opposites) -> Finding:
    lines = (opposites.left.line, opposites.right.line)
    sides = zip(pair.notes, lines, strict=True)
    changed = [age_of_lines(store, note, [line]).changed for note, line in sides]
    quotes = pair.left.quote(opposites.left), pair.right.quote(opposites.right)
    clues = [
        replace(clue, when=dated.when.date().isoformat() if dated else None)
        for clue, dated in zip(quotes, changed, strict=True)
    ]
    left, right = pair.notes
    matching = MatchingLines(pair.left, pair.right)
    others = ((a, b) for a, b in matching if a != lines[0] and b != lines[1])
    return CONFLICT.finding(
        left.path,
        f"Disagrees with {right.path}: {opposites.difference} ({pair.similarity:.0%} similar).",
        line=opposites.left.line,
        key=right.path,
        related=(right.path,),
        evidence=(*clues, _which_is_newer(pair, *changed)),
        passages=tuple(sorted([lines, *others])),
    )


def _which_is_newer(pair: Pair, left: Dated | None, right: Dated | None) -> Clue:
    for note, new, old in ((pair.notes[0], left, right), (pair.notes[1], right, left)):
        if new and old and is_newer(new, old):
            return Clue(
                f"{note.path} {'is' if new.certain and old.certain else 'seems'} newer: changed "
                f"{new.when:%Y-%m-%d}, the other {old.when:%Y-%m-%d}.",
                " and ".join(dict.fromkeys([new.source, old.source])),
            )
    return Clue("Their dates do not tell which note is newer.")


CONFLICT = Rule(
    name="conflict",
    severity=Severity.WARNING,
    heading="Notes that disagree",
    finds=(
        "Two notes whose main points are the same sentence but for one negation or one value. "
        "Also a note whose main point differs in that way from a line of the CLAUDE.md, AGENTS.md "
        "or rules files that the agent loads."
    ),
    why="The agent follows whichever it happens to recall, so it acts differently from day to day.",
    repair="Decide which holds, then edit or archive the other. Opposites are never merged.",
    check=check,
    planners=(offer_archive_notes, offer_entry_edits),
)
