"""A note whose rule stands in the project's instructions, or that is a copy of its file."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from memclean.edits.entries import is_removable, remove_offer
from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.model.project import Copy
from memclean.rules.duplicates.fixes.merge import offer_archive_either
from memclean.rules.duplicates.instructions import Match, covering, is_cited, matches_of
from memclean.rules.duplicates.project_copies import copies_in, differences, verdict_on
from memclean.rules.rule import Rule
from memclean.store.links.reach import named_by_instructions
from memclean.store.store import Store
from memclean.text.wording import clipped

_COPY = "copy"


def check(store: Store) -> Iterator[Finding[Match | Copy]]:
    """One finding for each copy, and for each note whose main point an instruction repeats."""
    copies = copies_in(store)
    for path, copy in copies.items():
        clues = tuple(differences(store.documents[path], copy))
        yield REDUNDANT.finding(path, verdict_on(copy), key=_COPY, evidence=clues).carrying(copy)
    for match in (match for match in matches_of(store) if match.note.document.path not in copies):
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
                evidence=(match.note.quote(match.point), *covering(match)),
            ).carrying(match)


def reported_copies(store: Store) -> set[str]:
    """The notes that this rule reports as copies, less those that the person has kept."""
    settings = store.settings
    if settings.severities.get(REDUNDANT.name, REDUNDANT.severity) is None:
        return set()
    findings = (REDUNDANT.finding(path, "", key=_COPY) for path in copies_in(store))
    return {finding.path for finding in findings if finding.id not in settings.keeps}


def _offer_removal(store: Store, findings: Sequence[Finding[Match | Copy]]) -> Iterator[Offer]:
    """Offer to archive the note, or to remove the entry, that the instructions repeat.

    Not preselected if the note holds more or reaches further.
    """
    for finding in findings:
        match, document = finding.data, store.documents[finding.path]
        if isinstance(match, Copy):
            is_spare = not match.own and document not in named_by_instructions(store)
            for offer in offer_archive_either(store, [finding]):
                yield replace(offer, is_default=is_spare)
            continue
        is_covered = match.is_loaded and not (match.holds_more or match.heading or match.is_loose)
        if not match.entry:
            for offer in offer_archive_either(store, [finding]):
                yield replace(offer, is_default=is_covered)
        elif is_removable(document, match.note.passage):
            yield remove_offer([match.note.passage], [finding], is_covered)


REDUNDANT = Rule(
    name="redundant",
    severity=Severity.WARNING,
    heading="Already in the instructions or docs",
    finds=(
        "A note or entry whose main point stands, in the same words, in a CLAUDE.md, AGENTS.md, "
        "rules file or skill, or in the file that its `promoted_to` names. A note that they cite "
        "is left alone. Also a note that is a copy of the project's file of the same name."
    ),
    why=(
        "The agent reads the instructions anyway. The note costs an index line, and stays behind "
        "when they change. A copy goes on giving the old facts as true."
    ),
    repair="Archive the note or remove the entry, once what it adds has moved to that file.",
    check=check,
    planners=(_offer_removal,),
    suggests_removal=True,
)
