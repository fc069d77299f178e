"""Work out which entries an index or a one-file memory has lost, and put them back."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from memclean.model.passage import Passage, PassageKind
from memclean.store.document import Document
from memclean.store.passages import DELIMITER, is_divided, passages_of, store_passages
from memclean.store.store import Store


def lost_entries(store: Store, old: Document) -> list[Passage]:
    """An earlier version's entries that are nowhere in the store now, if they are most of them."""
    if not is_divided(store, old):
        return []
    present = store_passages(store)
    listed = {path for passage in present for path in passage.notes}
    everything = "\n".join(passage.text for passage in present)
    before = passages_of(store, old)
    lost = [
        entry
        for entry in before
        if entry.text not in everything
        # A hook is missed only while its note is there and has no other.
        and (entry.kind is PassageKind.ENTRY or not listed.issuperset(entry.notes))
    ]
    return lost if 2 * len(lost) > len(before) else []


def with_entries_back(store: Store, old: Document, new: Document) -> str:
    """The file as it is now, with the lost entries and their headings in their old places."""
    lost = lost_entries(store, old)
    if DELIMITER.search(old.text):
        entries = [old.source[entry.start : entry.end] for entry in lost]
        return "\n§\n".join(filter(None, [*entries, new.source.strip()])) + "\n"
    unwanted = {
        line - 1
        for entry in set(passages_of(store, old)).difference(lost)
        if entry.text not in new.text
        for line in range(entry.line, entry.line + entry.text.count("\n") + 1)
    }
    ours = [line for at, line in enumerate(_lines(old)) if at not in unwanted]
    return "\n".join(_united(ours, _lines(new))) + "\n"


def _lines(document: Document) -> list[str]:
    return document.source.removesuffix("\n").split("\n") if document.source else []


def _united(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Every new line, and between them the old ones that are missing."""
    present = set(filter(str.strip, new))
    lines: list[str] = []
    for tag, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        lines += [] if tag == "equal" else [line for line in old[a:b] if line not in present]
        lines += new[c:d]
    return lines
