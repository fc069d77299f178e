"""Gather duplicate pairs into sets of notes that all say one thing."""

from collections.abc import Iterable

from memclean.rules.duplicates.find_pairs import Pair, pairs_of
from memclean.store.document import Document
from memclean.store.store import Store


def clusters_of(store: Store) -> list[list[Pair]]:
    """The store's sets of copies."""
    return store.derived(_clusters)


def _clusters(store: Store) -> list[list[Pair]]:
    return clustered(pairs_of(store))


def clustered(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """The duplicates among the pairs, joined where they share a note. Their order is kept."""
    duplicates = [pair for pair in pairs if pair.is_copy]
    parents: dict[Document, Document] = {}

    def root(note: Document) -> Document:
        while (parent := parents.get(note, note)) is not note:
            parents[note] = parents.get(parent, parent)
            note = parent
        return note

    for pair in duplicates:
        left, right = pair.notes
        parents[root(right)] = root(left)
    clusters: dict[Document, list[Pair]] = {}
    for pair in duplicates:
        clusters.setdefault(root(pair.notes[0]), []).append(pair)
    return list(clusters.values())


def members(cluster: Iterable[Pair]) -> list[Document]:
    """The notes of a set of copies, each once."""
    return list(dict.fromkeys(note for pair in cluster for note in pair.notes))
