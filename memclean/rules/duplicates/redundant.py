"""A note whose rule stands in the project's instructions."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from memclean.edits.entries import is_removable, remove_offer
from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.rules.duplicates.fixes.merge import offer_archive_either
from memclean.rules.duplicates.instructions import Match, is_cited, matches_of
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped


def check(store: Store) -> Iterator[Finding[Match]]:
    """One finding for each note whose main point an instruction repeats."""
    for match in matches_of(store):
        if not match.difference and (match.entry or not is_cited(store, match.note.document)):
            whole = "entry" if match.entry else "note"
            rest = f", though not all the rest of the {whole}" if match.holds_more else ""
            when = "" if match.is_loaded else ", which loads on demand,"
            under = f" under “{clipped(match.heading, 60)}”" if match.heading else ""
            yield REDUNDANT.finding(
                match.note.document.path,
                f"{match.source}{when} already says this{under}{rest}.",
                line=match.point.line,
                key=match.entry_key,
                evidence=match.evidence,
            ).carrying(match)


def _offer_removal(store: Store, findings: Sequence[Finding[Match]]) -> Iterator[Offer]:
    """Offer to archive the note, or to remove the entry, that the instructions repeat.

    Not preselected if the note holds more or reaches further.
    """
    for finding in findings:
        match, document = finding.data, finding.data.note.document
        is_covered = match.is_loaded and not (match.holds_more or match.heading)
        if not match.entry:
            for offer in offer_archive_either(store, [finding]):
                yield replace(offer, is_default=is_covered)
        elif is_removable(document, match.note.passage):
            yield remove_offer([match.note.passage], [finding], is_covered)


REDUNDANT = Rule(
    name="redundant",
    severity=Severity.WARNING,
    heading="Already in the instructions",
    finds=(
        "A note or entry whose main point stands, in the same words, in a CLAUDE.md, AGENTS.md, "
        "rules file or skill, or in the file that its `promoted_to` names. A note that they cite "
        "is left alone."
    ),
    why=(
        "The agent reads the instructions anyway. The note costs an index line, and stays behind "
        "when they change."
    ),
    repair="Archive the note or remove the entry, once what it adds has moved to the instructions.",
    check=check,
    planners=(_offer_removal,),
    suggests_removal=True,
)
