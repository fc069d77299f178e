"""Archive a note or delete it, and keep the links to it in step."""

import posixpath
from collections.abc import Collection, Iterator, Sequence

from memclean.edits.dead_pointers import drop_dead_pointers, follow_bare_names
from memclean.edits.inbound_links import drop_self_links, redirect_inbound
from memclean.edits.index.hook_lines import hook_in, line_for
from memclean.edits.offer import Offer
from memclean.language.terms import terms_of
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.draft import Draft, numbered_names
from memclean.store.store import MEMORY_ROLES, Role, Store
from memclean.text.file_names import ARCHIVE, ARCHIVED_SUFFIX, is_archived
from memclean.text.wording import counted, named_or_counted

_REWORDED = 2
"""A hook that only sums its note up may use this many words of its own."""
_MOST_HOOKS = 20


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


def offer_archive(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return (archive_offer(path, some) for path, some in _by_note(store, findings).items())


def offer_delete(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    return (delete_offer(path, some) for path, some in _by_note(store, findings).items())


def offer_rename_archived(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """One batch for the notes in the archive whose names still end in ".md"."""

    def title(ticked: Sequence[Finding]) -> str:
        what = named_or_counted([finding.path for finding in ticked], "archived note")
        return f"Rename {what} to end in {ARCHIVED_SUFFIX}"

    def plan(draft: Draft, ticked: Sequence[Finding]) -> None:
        archive_all(draft, [finding.path for finding in ticked])

    if findings:
        yield Offer("archive", title, tuple(findings), plan, is_batch=True)


def move_to_archive(draft: Draft, path: str) -> None:
    """Archive a note. Links to it become plain words, so that nothing leads the agent back."""
    archive_all(draft, [path])


def archive_all(draft: Draft, paths: Sequence[str]) -> None:
    """Archive several notes, editing each file that links to them once."""
    for path in paths:
        _archive(draft, path)
    drop_dead_pointers(draft, paths)
    redirect_inbound(draft, paths, None)
    draft.remarks.extend(_lost_hooks(draft, paths))


def supersede(
    draft: Draft, paths: Sequence[str], successor: str, unlike: Collection[str] = ()
) -> None:
    """Archive the notes. Links to them follow to their successor; see `redirect_inbound`."""
    for path in paths:
        _archive(draft, path)
    follow_bare_names(draft, [path for path in paths if path not in unlike], successor)
    drop_dead_pointers(draft, paths, successor, unlike)
    redirect_inbound(draft, paths, successor, unlike)
    drop_self_links(draft, successor)


def _archive(draft: Draft, path: str) -> None:
    wanted = path if is_archived(path) else ARCHIVE + path
    if draft.store.snapshot.is_unread(folder := posixpath.dirname(wanted)):
        raise Refused(f"{folder} was not read, so nothing can be put there")
    names = (name + ARCHIVED_SUFFIX for name in numbered_names(wanted))
    draft.move(path, next(filter(draft.is_free, names)))


def _delete(draft: Draft, path: str) -> None:
    draft.delete(path)
    drop_dead_pointers(draft, [path])
    redirect_inbound(draft, [path], None)
    draft.remarks.extend(_lost_hooks(draft, [path]))


def _lost_hooks(draft: Draft, paths: Sequence[str]) -> Iterator[str]:
    """Quote the index lines that go with the notes, if they say more than the notes do."""
    store, lost = draft.store, []
    for note in filter(None, map(store.documents.get, paths)):
        entry = line_for(store, note)
        goes = entry and entry.text not in draft.document(entry.document.path).text
        if entry and goes and len(terms_of(hook_in(entry)) - terms_of(note.text)) > _REWORDED:
            lost.append(
                f"The hook of {note.path} goes, with words that the note lacks: “{hook_in(entry)}”"
            )
    yield from lost[:_MOST_HOOKS]
    if rest := lost[_MOST_HOOKS:]:
        yield f"So do {counted(len(rest), 'more hook')}; the diff of the index shows them."


def _has_two_sides(findings: Sequence[Finding]) -> bool:
    return any(finding.passages is not None for finding in findings)


def _by_note(store: Store, findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    """The findings by the note that they could remove, which is never an index."""
    notes: dict[str, list[Finding]] = {}
    for finding in findings:
        for path in finding.sides:
            document = store.documents.get(path)
            if document and store.role(document) in (*MEMORY_ROLES, Role.LOG):
                notes.setdefault(path, []).append(finding)
    return notes
