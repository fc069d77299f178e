"""adopt: copy a stranded store's notes and index lines into the live store."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memclean.model.elsewhere import Stranded
from memclean.model.finding import Finding
from memclean.repairs.add_to_index import add_entries, open_index
from memclean.repairs.offer import Offer
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of
from memclean.store.graph import graph_of
from memclean.store.store import Role, Store
from memclean.text.wording import counted


class Adoption(NamedTuple):
    origin: str
    source: Store
    notes: list[Document]
    """Those whose text the live store lacks."""


def adoption_from(store: Store, stranded: Stranded) -> Adoption:
    source = Store(stranded.snapshot, store.now, store.classify)
    known = {document.source for document in store.documents.values()}
    notes = source.having(Role.NOTE, Role.PAGE, Role.SUBINDEX)
    return Adoption(stranded.path, source, [note for note in notes if note.source not in known])


def offer_adopt(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        if adoption := finding.data:
            title = f"Adopt {counted(len(adoption.notes), 'note')} from {adoption.origin}"
            yield Offer("adopt", title, (finding,), _adopt)


def _adopt(draft: Draft, findings: Sequence[Finding]) -> None:
    adoption: Adoption = findings[0].data
    index = adoption.source.index
    # Notes whose names are free go first, so that a numbered copy cannot take one of those.
    notes = sorted(adoption.notes, key=lambda note: not draft.is_free(note.path))
    new_paths = {}
    for note in notes:
        new_paths[note.path] = new_path = draft.free_path(note.path)
        draft.copy(note.file, new_path)
        if new_path != note.path:
            draft.remarks.append(f"Another {note.path} is here, so the copy is {new_path}.")
    draft.remarks.append("The other store is left as it is.")
    renamed = any(old != new for old, new in new_paths.items())
    if index and not draft.store.index and not renamed:
        draft.copy(index.file, index.path)
        return
    lines, facts = _index_lines(adoption.source, new_paths)
    add_entries(draft, list(new_paths.values()), lines)
    if left := [fact for fact in facts if fact not in open_index(draft).text]:
        draft.remarks.append("These index lines are not copied:")
        draft.remarks += left


def _index_lines(source: Store, new_paths: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """The entries that can be copied word for word, by note, and the lines that name no note."""
    lines: dict[str, str] = {}
    facts = []
    for entry in entries_of(source.index) if source.index else ():
        paths = [graph_of(source).resolve(entry.document, link) for link in entry.listed]
        if len(paths) == 1 and paths[0] and new_paths.get(paths[0]) == paths[0]:
            written = entry.document.source[entry.block.start : entry.block.end]
            if written == entry.text:
                lines.setdefault(paths[0], entry.text.strip())
        elif not paths and entry.block.kind not in ("heading", "head", "comment"):
            facts.append(entry.text.strip())
    return lines, facts
