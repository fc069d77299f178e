"""Work out an offer's exact bytes, and hold them to the layout's promises."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from memclean.audit.run import Audit
from memclean.model.errors import Refused
from memclean.model.group import Change, RepairGroup
from memclean.repairs.offer import Offer
from memclean.store.draft import Draft
from memclean.text.diff.changed_part import changed_part
from memclean.text.diff.group_id import group_id
from memclean.text.encoding import decode
from memclean.text.secrets import MASK


def build_group(
    audit: Audit, offer: Offer, unticked: Collection[str] = (), answer: str = ""
) -> RepairGroup:
    """Raises `Refused`, with the reason, if the repair cannot be made safely."""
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
    changes = draft.changes
    if offer.mechanism != "edit" and _spreads_mask(changes):
        raise Refused("it would copy a masked secret into a new line")
    if layout.verify and (broken := list(layout.verify(store, offer.mechanism, changes))):
        raise Refused("; ".join(broken))
    return RepairGroup(
        id=group_id(changes, draft.stamps, draft.appended),
        mechanism=offer.mechanism,
        title=title,
        changes=changes,
        findings=tuple(finding.id for finding in ticked),
        relies_on=draft.relies_on,
        remarks=tuple(draft.remarks),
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


def _spreads_mask(changes: Sequence[Change]) -> bool:
    def masks(data: bytes | None) -> int:
        return decode(data).text.count(MASK * 4) if data else 0

    # A file that is copied in whole, with its own age, is not ours to judge.
    parts = [(changed_part(change), change.mtime is None) for change in changes]
    written = sum(masks(part.after) for part, is_ours in parts if is_ours)
    return written > sum(masks(part.before) for part, _ in parts)
