"""Guess which note a link that lands nowhere was meant for."""

from typing import NamedTuple

from memclean.model.cached import cached_property
from memclean.store.document import Document
from memclean.store.entries import entry_at, listings_of
from memclean.store.links.graph import Edge, graph_of
from memclean.store.links.resolver import grouped, loose_name, resolver_of
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import without_type
from memclean.text.lazy_pattern import lazy_pattern

_NUMBERS = lazy_pattern(r"\d+")
_ALIKE = 85
_MOST_CANDIDATES = 50
_SHORTEST_HOOK = 20


class Guess(NamedTuple):
    path: str
    reason: str


class Guesses:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._guesses: dict[Edge, Guess | None] = {}

    def meant_by(self, edge: Edge) -> Guess | None:
        """The one note that fits. An index entry can only have lost a note that is not listed."""
        if edge not in self._guesses:
            self._guesses[edge] = self._guess(edge)
        return self._guesses[edge]

    def _guess(self, edge: Edge) -> Guess | None:
        store = self._store
        is_entry = store.role(edge.source) in INDEX_ROLES and edge.link in listings_of(edge.source)
        namesakes = resolver_of(store).namesakes(edge.link.target)
        live = [d for d in namesakes if store.role(d) is not Role.ARCHIVED]
        if namesakes := live:
            found, why = namesakes, "has the same name"
            found = [d for d in found if not is_entry or d.path not in self._listed]
        elif is_entry and (found := self._described_by(edge)):
            why = "has this entry's title or description, and is not listed"
        else:
            found, why = self._spelled_like(edge.link.target, is_entry), "has nearly the same name"
        found = [document for document in found if document is not edge.source]
        return Guess(found[0].path, f"{found[0].path} {why}.") if len(found) == 1 else None

    def _described_by(self, edge: Edge) -> list[Document]:
        end = entry_at(edge.source, edge.link.start).block.end
        hook = edge.source.text[edge.link.end : min(end, edge.link.end + 1000)].strip(" —–-:.`*|")
        by_hook = self._unlisted_by_words.get(_key(hook), []) if len(hook) >= _SHORTEST_HOOK else []
        return self._unlisted_by_words.get(_key(edge.link.label)) or by_hook

    def _spelled_like(self, target: str, is_entry: bool) -> list[Document]:
        """Names that differ in a number are two of a series, not one renamed."""
        name = _key(target)
        by_term = self._unlisted_by_term if is_entry else self._by_term
        sharing = [by_term.get(term, []) for term in _index_terms(name)]
        candidates = {d: None for some in sharing if len(some) <= _MOST_CANDIDATES for d in some}
        return [note for note in candidates if _is_alike(name, note.derived(_key_of), is_entry)]

    @cached_property
    def _listed(self) -> set[str | None]:
        listed: set[str | None] = set()
        for index in self._store.having(*INDEX_ROLES):
            listings = listings_of(index)
            listed.update(
                e.path for e in graph_of(self._store).outbound(index) if e.link in listings
            )
        return listed

    @cached_property
    def _unlisted(self) -> list[Document]:
        return [note for note in self._store.notes if note.path not in self._listed]

    @cached_property
    def _unlisted_by_words(self) -> dict[str, list[Document]]:
        return grouped(self._unlisted, _descriptions)

    @cached_property
    def _unlisted_by_term(self) -> dict[str, list[Document]]:
        return grouped(self._unlisted, _terms_of)

    @cached_property
    def _by_term(self) -> dict[str, list[Document]]:
        return grouped(self._store.notes, _terms_of)


def guesses_of(store: Store) -> Guesses:
    return store.derived(Guesses)


def _key(words: str) -> str:
    return without_type(loose_name(words.rstrip(".")))


def _key_of(note: Document) -> str:
    return _key(note.name)


def _descriptions(note: Document) -> list[str]:
    return sorted({*map(_key, (note.title, note.stem, note.field("description")))})


def _terms_of(note: Document) -> list[str]:
    return _index_terms(note.derived(_key_of))


def _index_terms(name: str) -> list[str]:
    """Its words, and its two ends, one of which survives a typing error."""
    return [*name.split("-"), f"{name[:3]}…", f"…{name[-3:]}"]


def _is_alike(old: str, new: str, is_entry: bool) -> bool:
    from rapidfuzz.fuzz import ratio

    old_words, new_words = set(old.split("-")), set(new.split("-"))
    shared, all_words = old_words & new_words, old_words | new_words
    is_extended = shared in (old_words, new_words) and 2 * len(shared) >= len(all_words)
    if is_extended and (is_entry or len(shared) >= 3):
        return True
    if _NUMBERS.findall(old) != _NUMBERS.findall(new):
        return False
    # What differs must be a slip of the hand, not another word.
    differing = ("-".join(sorted(words - shared)) for words in (old_words, new_words))
    return ratio(old, new) >= _ALIKE and ratio(*differing) >= 70
