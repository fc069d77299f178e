"""Bring a note back from the archive, and list it again."""

from memclean.edits.inbound_links import redirect_inbound
from memclean.edits.index.new_entries import add_entries
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.store.draft import Draft
from memclean.store.store import Role
from memclean.text.file_names import ARCHIVE, ARCHIVED_SUFFIX, is_archived


def unarchive_offer(path: str) -> Offer:
    """Offer to bring back the note that lies at `path` in the archive."""
    return Offer("unarchive", f"Bring back {path}", (), lambda draft, _: _unarchive(draft, path))


def _unarchive(draft: Draft, path: str) -> None:
    if not is_archived(path):
        raise Refused(f"{path} is not in the archive")
    home = draft.free_path(path[len(ARCHIVE) :].removesuffix(ARCHIVED_SUFFIX))
    draft.move(path, home)
    is_listed = redirect_inbound(draft, [path], home)
    if not is_listed and draft.store.role(draft.document(home)) is Role.NOTE:
        add_entries(draft, [home])
