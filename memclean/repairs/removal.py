"""Archive a note, delete it, or bring it back, and keep the links to it in step."""

from collections.abc import Iterator, Sequence

from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.repairs.add_to_index import add_entries
from memclean.repairs.links.inbound import redirect_inbound
from memclean.repairs.offer import Offer
from memclean.store.draft import Draft
from memclean.store.store import MEMORY_ROLES, Role, Store

ARCHIVE = "archive/"


def archive_offer(path: str, findings: Sequence[Finding] = ()) -> Offer:
    return Offer(
        "archive",
        f"Archive {path}",
        tuple(findings),
        lambda draft, _: move_to_archive(draft, path),
        choice=f"archive {path}" if _has_two_sides(findings) else "",
    )


def delete_offer(path: str, findings: Sequence[Finding] = ()) -> Offer:
    return Offer(
        "delete",
        f"Delete {path}",
        tuple(findings),
        lambda draft, _: _delete(draft, path),
        choice=f"delete {path}" if _has_two_sides(findings) else "",
    )


def unarchive_offer(path: str) -> Offer:
    """`path` is where the note lies now, in the archive."""
    return Offer("unarchive", f"Bring back {path}", (), lambda draft, _: _unarchive(draft, path))


def offer_archive(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return (archive_offer(path, some) for path, some in _by_note(store, findings).items())


def offer_delete(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return (delete_offer(path, some) for path, some in _by_note(store, findings).items())


def move_to_archive(draft: Draft, path: str) -> None:
    """Links to the note follow to the archived copy."""
    redirect_inbound(draft, [path], _shelve(draft, path))


def supersede(draft: Draft, paths: Sequence[str], successor: str) -> None:
    """Archive the notes. Links to them follow to their successor."""
    for path in paths:
        _shelve(draft, path)
    redirect_inbound(draft, paths, successor, is_successor=True)


def _shelve(draft: Draft, path: str) -> str:
    archived = draft.free_path(ARCHIVE + path)
    draft.move(path, archived)
    return archived


def _delete(draft: Draft, path: str) -> None:
    draft.delete(path)
    redirect_inbound(draft, [path], None)


def _unarchive(draft: Draft, path: str) -> None:
    if not path.lower().startswith(ARCHIVE):
        raise Refused(f"{path} is not in the archive")
    home = draft.free_path(path[len(ARCHIVE) :])
    draft.move(path, home)
    is_listed = redirect_inbound(draft, [path], home, is_successor=True)
    if not is_listed and draft.store.role(draft.document(home)) is Role.NOTE:
        add_entries(draft, [home])


def _has_two_sides(findings: Sequence[Finding]) -> bool:
    return any(finding.passages is not None for finding in findings)


def _by_note(store: Store, findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    """A finding on an index, or on a file outside the store, is no reason to remove a file."""
    notes: dict[str, list[Finding]] = {}
    for finding in findings:
        for path in finding.sides:
            document = store.documents.get(path)
            if document and store.role(document) in (*MEMORY_ROLES, Role.LOG):
                notes.setdefault(path, []).append(finding)
    return notes
