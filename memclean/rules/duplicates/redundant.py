"""A note whose rule stands in the project's instructions."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.rules.duplicates.fixes.merge import offer_archive_either
from memclean.rules.duplicates.instructions import matches_of
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped


def check(store: Store) -> Iterator[Finding]:
    """One finding for each note whose main point an instruction repeats."""
    for match in matches_of(store):
        if not match.difference:
            rest = ", though not all the rest of the note" if match.holds_more else ""
            under = f" under “{clipped(match.heading, 60)}”" if match.heading else ""
            yield REDUNDANT.finding(
                match.note.document.path,
                f"{match.source} already says this{under}{rest}.",
                line=match.point.line,
                evidence=match.evidence,
            )


def _offer_archive(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Not preselected if the note holds more or reaches further, or the instructions cite it."""
    files = store.evidence.project.instructions if store.evidence.project else ()
    needed = {
        match.note.document.path
        for match in matches_of(store)
        if match.holds_more
        or match.heading
        or any(match.note.document.name in file.text for file in files)
    }
    for offer in offer_archive_either(store, findings):
        yield replace(offer, is_default=offer.findings[0].path not in needed)


REDUNDANT = Rule(
    name="redundant",
    severity=Severity.WARNING,
    heading="Already in the instructions",
    finds=(
        "A note whose main point stands, in the same words, in a CLAUDE.md, AGENTS.md or rules "
        "file that is loaded."
    ),
    why=(
        "The agent reads the instructions anyway. The note costs an index line, and stays behind "
        "when they change."
    ),
    repair="Archive the note, once anything that it adds has moved to the instructions.",
    check=check,
    planners=(_offer_archive,),
    suggests_removal=True,
)
