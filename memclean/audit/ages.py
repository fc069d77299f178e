"""Keep a repair from making a note look new: to the agent, and to the next audit."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from memclean.model.age import KeptAge, OwnEdit
from memclean.model.group import Change, time_after_edit
from memclean.store.age import age_of, age_to_keep, line_digest, own_edits, stamps_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.text.file_names import is_note_file

_MERGING = ("merge", "advised")


def with_kept_times(draft: Draft, typed: Collection[str]) -> tuple[Change, ...]:
    """The draft's changes. An edited note keeps its time, and a new one gets that of its source.

    The files that the person has `typed` become new.
    """
    files = draft.store.snapshot.files
    shortened = [
        files[change.path].mtime
        for change in draft.changes
        if change.before and len(change.after or b"") < len(change.before)
    ]
    time_of_source = max(filter(None, shortened), default=None)

    def kept(change: Change) -> Change:
        if not _writes_note(draft, change) or change.mtime is not None or change.path in typed:
            return change
        old = files.get(change.path)
        time = time_after_edit(old, change.after or b"") if old else time_of_source
        return replace(change, kept_time=time)

    return tuple(map(kept, draft.changes))


def ages_before(draft: Draft) -> Iterator[KeptAge]:
    """The ages of the versions that a draft replaces, which an undo may bring back."""
    for change in draft.changes:
        document = draft.store.documents.get(change.path)
        if document and is_note_file(change.path) and (age := age_to_keep(draft.store, document)):
            yield age


def ages_after(draft: Draft, mechanism: str, typed: Collection[str]) -> Iterator[KeptAge]:
    """The ages that the notes keep which the draft edits or moves."""
    store = draft.store
    removed = {change.before: change.path for change in draft.changes if change.after is None}
    for change in draft.changes:
        source = change.path if change.before is not None else removed.get(change.after)
        if source is None or not _writes_note(draft, change):
            continue
        old = store.documents[source]
        if change.path in typed:
            yield from _with_own_edit(draft, old, draft.document(change.path))
        elif age := age_to_keep(store, old):
            yield replace(
                age,
                path=change.path,
                digest=draft.document(change.path).file.digest,
                stamps=stamps_of(store, old) if draft.stamps else age.stamps,
                is_merged=age.is_merged or (mechanism in _MERGING and _gains_lines(draft, change)),
            )


def _with_own_edit(draft: Draft, old: Document, new: Document) -> Iterator[KeptAge]:
    """Remember which lines the person wrote, so that the others keep their date."""
    if before := age_of(draft.store, old).changed:
        lines = set(map(line_digest, new.lines)) - set(map(line_digest, old.lines))
        edits = (*own_edits(draft.store, old), OwnEdit(before, tuple(sorted(lines))))
        yield KeptAge(new.path, new.file.digest, None, edits=edits)


def _writes_note(draft: Draft, change: Change) -> bool:
    """Whether the change writes a note. A log that gains an entry does not count."""
    is_log = change.path in draft.appended
    return change.after is not None and is_note_file(change.path) and not is_log


def _gains_lines(draft: Draft, change: Change) -> bool:
    """Whether it gets longer, or takes a line of a removed note. A rewritten link does neither."""
    if change.before is None:
        return False
    documents = draft.store.documents
    old, new = documents[change.path].lines, draft.document(change.path).lines
    removed = (documents[other.path] for other in draft.changes if other.after is None)
    theirs = {line for note in removed for line in note.lines}
    return len(new) > len(old) or not theirs.isdisjoint(set(new) - set(old))
