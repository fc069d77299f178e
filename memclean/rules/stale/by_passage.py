"""Report a note's mentions together, but those of each entry or hook apart."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from memclean.edits.entries import is_removable, remove_offer, replace_offer
from memclean.edits.offer import Offer
from memclean.edits.removal import offer_archive, offer_delete
from memclean.language.mention import Mention
from memclean.model.finding import Finding
from memclean.model.passage import Passage, PassageKind
from memclean.store.document import Document
from memclean.store.passages import is_divided, passages_of
from memclean.store.store import Store


def by_passage(
    store: Store, document: Document, mentions: Collection[Mention]
) -> list[tuple[Document, list[Mention]]]:
    """The mentions of each passage, with the file that it speaks for: a hook, for its note.

    What a hook only repeats from its note is left to the finding on the note.
    """
    if not (mentions and is_divided(store, document)):
        return [(document, list(mentions))] if mentions else []
    passages = passages_of(store, document)
    groups: dict[tuple[int, Document], list[Mention]] = defaultdict(list)
    for mention in mentions:
        at = bisect_right(passages, mention.start, key=lambda passage: passage.start) - 1
        listed = passages[at].notes if at >= 0 and mention.start < passages[at].end else ()
        note = next(filter(None, map(store.documents.get, listed)), None)
        if note is None or mention.words not in note.text:
            groups[at, note or document].append(mention)
    return [(owner, some) for (_, owner), some in groups.items()]


def offer_archive_note(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return offer_archive(store, _on_notes(store, findings))


def offer_delete_note(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return offer_delete(store, _on_notes(store, findings))


def offer_entry_edits(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """Reword the entry or hook on a finding's line, or remove the entry."""
    for finding in findings:
        if entry := _entry_of(store, finding):
            if entry.kind is PassageKind.ENTRY and is_removable(store.documents[entry.path], entry):
                yield remove_offer([entry], [finding])
            yield replace_offer(entry, [finding])


def _on_notes(store: Store, findings: Sequence[Finding]) -> list[Finding]:
    return [one for one in findings if not is_divided(store, store.documents[one.path])]


def _entry_of(store: Store, finding: Finding) -> Passage | None:
    document, line = store.documents[finding.path], finding.line or 0
    entries = passages_of(store, document) if is_divided(store, document) else []
    return next((e for e in entries if e.line <= line <= e.line + e.text.count("\n")), None)
