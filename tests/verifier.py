"""Put a person's edit, or a typed answer, to a layout's verifier."""

from memclean.audit.groups import build_group
from memclean.edits.offer import Offer
from memclean.rules.duplicates.fixes.merge import merge_notes


def edited(audit, path, old, new, mechanism="edit"):
    """The text of each changed file once `old` is replaced by `new`. Raises `Refused`."""
    source = audit.store.documents[path].source
    assert old in source

    def plan(draft, _):
        draft.write(path, source.replace(old, new, 1))

    return _texts(build_group(audit, Offer(mechanism, f"Edit {path}", (), plan)))


def answered(audit, mechanism, answer):
    offer = next(offer for offer in audit.offers if offer.mechanism == mechanism)
    assert offer.question
    return _texts(build_group(audit, offer, answer=answer))


def _texts(group):
    return {change.path: change.after.decode() for change in group.changes}


def merge_offer(keep, drop, text=None):
    return Offer("merge", "Merge", (), lambda draft, _: merge_notes(draft, keep, [drop], text))
