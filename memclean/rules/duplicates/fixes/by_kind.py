"""The repairs of a finding on several notes or entries: which fits depends on what they are."""

from collections.abc import Iterator, Sequence

from memclean.edits.entries import is_removable, remove_offer, replace_offer
from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.model.passage import Compared, Passage, PassageKind
from memclean.rules.duplicates.fixes.merge import offer_archive_either, offer_merge
from memclean.store.store import Store


def offer_merge_notes(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Merge the two notes that a finding shows side by side."""
    return offer_merge(store, [finding for finding in findings if _is_on_notes(store, finding)])


def offer_archive_notes(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Archive either of those notes."""
    on_notes = [finding for finding in findings if _is_on_notes(store, finding)]
    return offer_archive_either(store, on_notes)


def offer_entry_edits(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Remove or reword one entry. A hook stays, since its note would be left unlisted."""
    for finding in findings:
        for entry in _entries(finding):
            if entry.kind is PassageKind.ENTRY:
                if is_removable(store.documents[entry.path], entry):
                    yield remove_offer([entry], [finding])
                yield replace_offer(entry, [finding])


def _is_on_notes(store: Store, finding: Finding) -> bool:
    divided = {entry.path for entry in _entries(finding)}
    return finding.path in store.documents and divided.isdisjoint(finding.sides)


def _entries(finding: Finding) -> tuple[Passage, ...]:
    return finding.data.entries if isinstance(finding.data, Compared) else ()
