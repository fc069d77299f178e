"""Find and rewrite the index lines that list a note."""

from collections.abc import Mapping
from typing import NamedTuple

from memclean.edits.index.entry_style import SEPARATOR, as_plain_text, hook_of, title_of
from memclean.edits.index.hooks import first_sentence
from memclean.language.broken_off import breaks_off
from memclean.language.terms import terms_of
from memclean.model.errors import Refused
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import Entry, entries_of, listings_of
from memclean.store.index_load import LONG_LINE
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import Span
from memclean.text.splice import Splice
from memclean.text.wording import listed

_LOST_WORDS_SHOWN = 8
_WORD = lazy_regex(r"[^\s()\[\]]+")
# After a comma it means "and so on", after a full stop nothing is cut, and `./...` is a path.
_BREAKS_OFF = lazy_regex(r"[^\s,，、/.。!?…] ?(?:…|\.\.\.)$")
_SHORTEST_CUT, _ENDING = 60, 20


class Listing(NamedTuple):
    """A note's entry in an index, and the text that it is to have."""

    entry: Entry
    line: str

    @property
    def is_reworded(self) -> bool:
        return self.line.rstrip() != self.entry.text.rstrip()


def line_for(store: Store, note: Document) -> Entry | None:
    """The entry that lists the note, in the index itself if there are several."""
    entries = [
        entry
        for edge in graph_of(store).inbound(note.path)
        if store.role(edge.source) in INDEX_ROLES and edge.source is not note
        if (entry := listings_of(edge.source).get(edge.link)) and is_rewritable(entry)
    ]
    return min(entries, key=lambda e: store.role(e.document) is not Role.INDEX, default=None)


def note_behind(store: Store, entry: Entry) -> Document | None:
    """The first file that the entry lists; failing that, the first that it mentions."""
    paths = graph_of(store).landings(entry.document, entry.listed or entry.pointers)
    return next((store.documents[path] for path in paths), None)


def long_lines(store: Store) -> list[Entry]:
    """The index's long entries, the longest first. A pointer to many notes may be long."""
    entries = entries_of(store.index) if store.index else []
    listing = (entry for entry in entries if entry.listed or entry.block.kind in ("item", "row"))
    long = [e for e in listing if len(e.text) > LONG_LINE and not _leads_to_index(store, e)]
    return sorted(long, key=lambda entry: -len(entry.text))


def cut_lines(store: Store) -> list[Entry]:
    """The index's entries whose hooks are cut off."""
    return [e for e in entries_of(store.index) if is_cut(store, e)] if store.index else []


def is_cut(store: Store, entry: Entry) -> bool:
    """Whether a hook breaks off, with an ellipsis or with no mark."""
    if not entry.listed or not (note := note_behind(store, entry)):
        return False
    hook, ending = hook_in(entry), entry.text.rstrip()[-_ENDING:]
    if _BREAKS_OFF.search(ending) and len(hook) >= _SHORTEST_CUT:
        # One that quotes its note trails off by choice, as a short one does.
        return ending not in note.body
    # A masked secret may hide where a quote closes.
    if not hook_span(entry) or not is_rewritable(entry):
        return False
    # One that is its note's own summary, whole, has lost nothing.
    return breaks_off(hook, (note.field("description"), note.body)) and hook != hook_of(note)


def hook_span(entry: Entry) -> Span | None:
    """Where the words after the link and its dash stand in the index. A table row has none."""
    if not entry.listed or entry.block.kind == "row":
        return None
    dash = SEPARATOR.match(entry.document.text, entry.listed[-1].end, entry.block.end)
    return Span("hook", dash.end(), entry.block.end) if dash else None


def hook_in(entry: Entry) -> str:
    """The words after its link, or all of it if they cannot be told apart."""
    span = hook_span(entry)
    return entry.document.text[span.start : span.end] if span else entry.text


def with_hook(entry: Entry, hook: str) -> str:
    """The entry's text, with other words in the place of those that `hook_in` gives."""
    span = hook_span(entry)
    return entry.document.text[entry.block.start : span.start] + hook if span else hook


def following(line: str, old: Document, new_text: str) -> str:
    """The line, with the note's new title and description where it quoted the old ones whole."""
    new = Document(old.path, StoreFile(new_text.encode(errors="replace")))
    was, now = hook_of(old), hook_of(new)
    if was and now and line.endswith(f" {was}"):
        line = line.removesuffix(was) + now
    was, now = (as_plain_text(title_of(note)) for note in (old, new))
    is_label = now and "[" not in now and "]" not in now
    return line.replace(f"[{was}](", f"[{now}](", 1) if is_label else line


def wordings_of(store: Store, entry: Entry, may_grow: bool = True) -> list[str]:
    """The hook as it is, and shorter whole statements from it or from its note's description.

    For a hook that is cut off, the description is offered though it is longer, if `may_grow`.
    One that would drop words that the note lacks comes after the hook itself.
    """
    own, note = hook_in(entry), note_behind(store, entry)
    # A link within the hook may be all that leads to another note. A project file's name is not.
    graph = graph_of(store)
    links = [k for k in entry.pointers[1:] if k.kind != "name" or graph.resolve(entry.document, k)]
    if not hook_span(entry) or links:
        return [own]
    described = as_plain_text(note.field("description")) if note else ""
    hooks = map(first_sentence, (" ".join(own.split()), described))
    shorter = [hook for hook in dict.fromkeys(hooks) if 0 < len(hook) < len(own) - 1]
    whole = [hook_of(note)] if note and is_cut(store, entry) and may_grow else []
    wordings = dict.fromkeys([*filter(None, whole), *shorter, own])
    return sorted(wordings, key=lambda h: bool(lost_words(store, entry, with_hook(entry, h))))


def lost_words(store: Store, entry: Entry, line: str) -> str:
    """The entry's words that neither the new line nor its note has, as in "a, b and 3 more"."""
    note = note_behind(store, entry)
    kept = terms_of(line) | terms_of(note.text if note else "")
    words = dict.fromkeys(word.strip("`*_.,;:\"'“”") for word in _WORD.findall(entry.text))
    return listed([word for word in words if not terms_of(word) <= kept], _LOST_WORDS_SHOWN)


def missing_link(entry: Entry, line: str) -> str | None:
    """A link that the entry exists for, and that the new line lacks."""
    targets = (entry.document.text[link.target_start : link.target_end] for link in entry.listed)
    return next((name for name in targets if name in entry.text and name not in line), None)


def rewrite_lines(draft: Draft, index_path: str, lines: Mapping[str, str]) -> None:
    """Replace entries, given by their text, so that others may have changed the index meanwhile."""
    index = draft.document(index_path)
    entries = [entry for entry in entries_of(index) if entry.text in lines]
    if {entry.text for entry in entries} != lines.keys():
        raise Refused(f"{index_path} changed meanwhile, in a line that you reworded")
    for entry in entries:
        if link := missing_link(entry, lines[entry.text]):
            raise Refused(f"line {entry.line} of {index_path} would lose its link to {link}")
    draft.splice(index_path, [Splice(e.block.start, e.block.end, lines[e.text]) for e in entries])


def _leads_to_index(store: Store, entry: Entry) -> bool:
    note = note_behind(store, entry)
    return note is not None and store.role(note) is Role.SUBINDEX


def is_rewritable(entry: Entry) -> bool:
    """Whether nothing in the entry is masked. A rewrite would write the mask."""
    return entry.text == entry.document.source[entry.block.start : entry.block.end]
