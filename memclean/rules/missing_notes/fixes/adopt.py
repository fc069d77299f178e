"""adopt: copy a stranded store's notes and index lines into the live store."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from memclean.edits.links import disjoint, retargeted
from memclean.edits.offer import Offer
from memclean.model.evidence import Stranded
from memclean.model.finding import Finding
from memclean.rules.missing_notes.fixes.carry_over import already_here, carry_index, lacking_entries
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry, pointers_of
from memclean.store.links.graph import graph_of
from memclean.store.store import MEMORY_ROLES, Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice, spliced
from memclean.text.wording import counted

_NUMBER = lazy_regex(r"(?:-\d+)*+\.md$")


class Adoption(NamedTuple):
    origin: str
    source: Store
    notes: list[Document]
    """Those whose text the live store lacks."""
    facts: list[Entry]
    """Index lines that name no file, and that the live store lacks."""

    @property
    def extent(self) -> str:
        parts = ((self.notes, "note"), (self.facts, "index line"))
        return " and ".join(counted(len(some), name) for some, name in parts if some)


def adoption_from(store: Store, stranded: Stranded) -> Adoption:
    source = Store(stranded.snapshot, store.now, store.classify)
    known = {document.source for document in store.documents.values()}
    notes = [n for n in source.having(*MEMORY_ROLES, Role.SUBINDEX) if n.source not in known]
    relinked = set(map(_apart_from_targets, store.having(*MEMORY_ROLES, Role.SUBINDEX)))
    notes = [note for note in notes if _apart_from_targets(note) not in relinked]
    lacking = lacking_entries(store, source)
    facts = [entry for entry in lacking if not entry.pointers and entry.block.kind != "comment"]
    return Adoption(stranded.path, source, notes, facts)


def offer_adopt(store: Store, findings: Sequence[Finding[Adoption | None]]) -> Iterator[Offer]:
    for finding in findings:
        if adoption := finding.data:
            # A later review tells by this ending which store was adopted.
            title = f"Adopt {adoption.extent} from {adoption.origin}"
            yield Offer("adopt", title, (finding,), partial(_adopt, adoption))


def _adopt(adoption: Adoption, draft: Draft, _: Sequence[Finding]) -> None:
    # Notes whose names are free go first, so that a numbered copy cannot take one of those.
    notes = sorted(adoption.notes, key=lambda note: not draft.is_free(note.path))
    copies = {}
    for note in notes:
        copies[note.path] = new_path = draft.free_path(note.path)
        draft.copy(note.file, new_path)
        if new_path != note.path:
            draft.remarks.append(f"Another {note.path} is here, so the copy is {new_path}.")
    places = {**already_here(draft.store, adoption.source), **copies}
    for note in notes:
        if splices := set(_following(adoption.source, note, places)):
            draft.splice(copies[note.path], splices)
    draft.remarks.append("The other store is left as it is.")
    carry_index(draft, adoption.source, copies)


def _following(source: Store, note: Document, places: Mapping[str, str]) -> Iterator[Splice]:
    """The edits that keep a copy's links on the notes that they opened in the other store."""
    for _, link, path, _ in graph_of(source).outbound(note):
        if path and places.get(path, path) != path:
            yield from retargeted(note, link, places[path])


def _apart_from_targets(note: Document) -> tuple[str, str]:
    """Equal for a note and its adopted copy, whose name and links may have changed."""
    links = [link for link in pointers_of(note) if link.kind != "reference"]
    gaps = {
        Splice(link.start, link.end, "" if link.label == link.target else link.label)
        for link in links
    }
    gaps |= {Splice(k.target_start, k.target_end) for k in note.links if k.kind == "reference"}
    return _NUMBER.sub("", note.path), spliced(note.source, disjoint(gaps))
