"""Work out an offer's exact bytes, and hold them to the layout's promises."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from memclean.audit.ages import ages_after, ages_before, with_kept_times
from memclean.audit.run import Audit
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.group import RepairGroup
from memclean.model.snapshot import short_digest
from memclean.store.draft import Draft, file_remarks
from memclean.store.managed_blocks import managed_remarks
from memclean.text.diff import group_id
from memclean.text.secrets import MASK


def build_group(
    audit: Audit, offer: Offer, unticked: Collection[str] = (), answer: str = ""
) -> RepairGroup:
    """Work out an offer's bytes. Raises `Refused` if the repair cannot be made safely."""
    store, layout = audit.store, audit.layout
    if reason := audit.why_no_repairs:
        raise Refused(reason)
    if offer.mechanism in layout.withheld:
        raise Refused(f"{offer.mechanism} is not offered in a {layout.name} store")
    ticked = [finding for finding in offer.findings if finding.id not in unticked]
    if offer.findings and not ticked:
        raise Refused("nothing is ticked")
    title = offer.titled(ticked)
    draft = Draft(store, answer)
    offer.plan(draft, ticked)
    if not draft.changes:
        raise Refused("nothing would change")
    if layout.finish:
        layout.finish(draft, offer.mechanism, title)
    is_repair = offer.mechanism != "edit"
    typed = frozenset(() if is_repair else (change.path for change in draft.changes))
    typed = typed if offer.typed is None else offer.typed
    changes = with_kept_times(draft, typed)
    if is_repair and _spreads_mask(draft):
        raise Refused("it would copy a masked secret into a new line")
    if layout.verify and (broken := list(layout.verify(store, offer.mechanism, changes))):
        raise Refused("; ".join(broken))
    id = group_id(changes, draft.stamps, draft.appended)
    if offer.mechanism == "merge":
        # Keeping one note may have the same diff as archiving the other, and a report lists both.
        id = short_digest(id, offer.mechanism)
    return RepairGroup(
        id=id,
        mechanism=offer.mechanism,
        title=title,
        changes=changes,
        findings=tuple(finding.id for finding in ticked),
        relies_on=draft.relies_on,
        remarks=(*managed_remarks(draft), *draft.remarks, *file_remarks(store.snapshot, changes)),
        ages=(*ages_before(draft), *ages_after(draft, offer.mechanism, typed)),
        is_private=offer.is_private,
    )


def offered_groups(audit: Audit) -> Iterator[tuple[Offer, RepairGroup]]:
    """Every group that needs no words from a person, one at a time to keep memory flat."""
    seen: set[str] = set()
    for offer in audit.offers:
        if offer.question:
            continue
        with suppress(Refused):
            group = build_group(audit, offer)
            if group.id not in seen:
                seen.add(group.id)
                yield offer, group


def _spreads_mask(draft: Draft) -> bool:
    changes, documents = draft.changes, draft.store.documents
    old = [documents[change.path] for change in changes if change.before]
    # A file that is copied in whole, with its own age, is not ours to judge.
    new = [draft.document(c.path) for c in changes if c.after and c.mtime is None]
    before, after = (sum(one.source.count(MASK * 4) for one in side) for side in (old, new))
    return after > before
