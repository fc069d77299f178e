"""Archive or delete a note."""

from collections.abc import Iterator, Sequence

from memclean.model.finding import Finding
from memclean.repairs.offer import Offer
from memclean.store.store import Store


def archive_offer(path: str, findings: Sequence[Finding] = ()) -> Offer:
    return Offer(
        "archive",
        f"Archive {path}",
        tuple(findings),
        lambda draft, _: draft.move(path, draft.free_path(f"archive/{path}")),
    )


def delete_offer(path: str, findings: Sequence[Finding] = ()) -> Offer:
    return Offer("delete", f"Delete {path}", tuple(findings), lambda draft, _: draft.delete(path))


def offer_archive(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return (archive_offer(path, some) for path, some in _by_note(findings).items())


def offer_delete(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return (delete_offer(path, some) for path, some in _by_note(findings).items())


def _by_note(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    notes: dict[str, list[Finding]] = {}
    for finding in findings:
        for path in [finding.path, *(finding.related[:1] if finding.passages is not None else ())]:
            notes.setdefault(path, []).append(finding)
    return notes
