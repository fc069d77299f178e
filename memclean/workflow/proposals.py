"""Everything that a person can ask to preview."""

from collections.abc import Collection, Mapping, Sequence

from memclean.audit.groups import build_group
from memclean.audit.run import Audit
from memclean.edits.index.hook_lines import Listing, lost_words, rewrite_lines
from memclean.edits.offer import Offer
from memclean.history.history import History
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.group import RepairGroup
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry
from memclean.text.wording import clipped, counted
from memclean.workflow.preview import Proposal
from memclean.writer.restore import plan_restore
from memclean.writer.revert import reverted
from memclean.writer.undo import plan_undo


def offered(offer: Offer, unticked: Collection[str] = (), answer: str = "") -> Proposal:
    """Propose one of an audit's offers. Its version in a later audit covers the same findings."""
    ticked = {finding.id for finding in offer.findings} - set(unticked)

    def is_successor(other: Offer) -> bool:
        shares = any(f.id in ticked for f in other.findings) if ticked else not other.findings
        return (other.mechanism, other.choice) == (offer.mechanism, offer.choice) and shares

    def plan(audit: Audit) -> RepairGroup:
        successors = [offer] if offer in audit.offers else list(filter(is_successor, audit.offers))
        if not successors:
            raise Refused(audit.store.evidence.layout.read_only or "it is no longer on offer")
        current = next((other for other in successors if other.title == offer.title), successors[0])
        left_out = {f.id for f in current.findings} - ticked if current.is_batch else set()
        return build_group(audit, current, left_out, answer)

    return plan


def requested(offer: Offer, *seen: Document) -> Proposal:
    """Propose an offer that no finding led to. It lapses if one of the `seen` files changes."""

    def plan(audit: Audit) -> RepairGroup:
        for document in seen:
            if audit.store.snapshot.data(document.path) != document.file.data:
                raise Refused(f"{document.path} changed meanwhile")
        return build_group(audit, offer)

    return plan


def edited(document: Document, text: str, listing: Listing | None = None) -> Proposal:
    """Propose a person's new text for a file. Lines that others wrote meanwhile are kept."""

    def write(draft: Draft, _: Sequence[Finding]) -> None:
        current = draft.document(document.path).source
        versions = (v.encode(errors="surrogatepass") for v in (text, document.source, current))
        try:
            # Making an edit is taking back the edit that would lead from the new text to the old.
            merged = text if current == document.source else reverted(*versions).decode()
        except (Refused, UnicodeError):
            raise Refused(f"{document.path} changed meanwhile, in the lines you edited") from None
        draft.write(document.path, merged)
        if listing and listing.is_reworded:
            rewrite_lines(draft, listing.entry.document.path, {listing.entry.text: listing.line})
        elif listing:
            draft.remarks.append(f"Its index line stays: {clipped(listing.line, 300)}")

    hook = " and its hook" if listing and listing.is_reworded else ""
    return requested(Offer("edit", f"Edit {document.path}{hook}", (), write))


def reworded(lines: Mapping[Entry, str]) -> Proposal:
    """A person's new text for entries of one index."""

    def write(draft: Draft, _: Sequence[Finding]) -> None:
        path = next(iter(lines)).document.path
        rewrite_lines(draft, path, {entry.text: line for entry, line in lines.items()})
        for entry, line in lines.items():
            if lost := lost_words(draft.store, entry, line):
                draft.remarks.append(f"Line {entry.line} loses words that its note lacks: {lost}.")

    return requested(Offer("edit", f"Reword {counted(len(lines), 'hook')}", (), write))


def undone(history: History) -> Proposal:
    return lambda audit: plan_undo(history, audit.store.snapshot)


def restored(history: History, snapshot_id: str) -> Proposal:
    return lambda audit: plan_restore(history, snapshot_id, audit.store.snapshot)
