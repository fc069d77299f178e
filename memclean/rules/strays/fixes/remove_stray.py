"""Remove a leftover whose content is safe elsewhere."""

from collections.abc import Sequence

from memclean.edits.offer import Offer
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.text.wording import named_or_counted


def remove_stray_offer(findings: Sequence[Finding]) -> Offer:
    """Offer to remove strays.

    Each finding's `related` files hold its content, and must stay as they are meanwhile.
    """
    return Offer("remove-stray", _title, tuple(findings), _remove, is_batch=len(findings) > 1)


def _title(ticked: Sequence[Finding]) -> str:
    return f"Remove {named_or_counted([finding.path for finding in ticked], 'stray file')}"


def _remove(draft: Draft, ticked: Sequence[Finding]) -> None:
    for finding in ticked:
        draft.delete(finding.path)
        draft.rely_on(*finding.related)
