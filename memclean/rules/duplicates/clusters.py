"""Gather duplicate pairs into sets of notes that all say one thing."""

from collections.abc import Iterable, Mapping

from memclean.rules.duplicates.find_pairs import Pair, compare, comparison_of
from memclean.rules.duplicates.profile import Profile, comparable
from memclean.store.store import Store


def clusters_of(store: Store) -> list[list[Pair]]:
    """The store's sets of copies."""
    return store.derived(_clusters)


def _clusters(store: Store) -> list[list[Pair]]:
    return clustered(comparison_of(store).pairs)


def clustered(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """The duplicates among the pairs, joined where they share a note. Their order is kept."""
    duplicates = [pair for pair in pairs if pair.is_copy]
    parents: dict[Profile, Profile] = {}

    def root(note: Profile) -> Profile:
        while (parent := parents.get(note, note)) is not note:
            parents[note] = parents.get(parent, parent)
            note = parent
        return note

    for pair in duplicates:
        parents[root(pair.right)] = root(pair.left)
    clusters: dict[Profile, list[Pair]] = {}
    for pair in duplicates:
        clusters.setdefault(root(pair.left), []).append(pair)
    return list(clusters.values())


def members(cluster: Iterable[Pair]) -> list[Profile]:
    """The notes or entries of a set of copies, each once."""
    return list(dict.fromkeys(note for pair in cluster for note in (pair.left, pair.right)))


def repeated_across(stores: Mapping[str, Store]) -> list[tuple[tuple[str, str], ...]]:
    """Sets of (store label, note path) that span two or more stores, the widest first."""
    labels = {
        note: label for label in sorted(stores) for note in comparable(stores[label].memories)
    }
    repeated = [
        tuple(sorted((labels[note], note.document.path) for note in members(cluster)))
        for cluster in clustered(compare(list(labels), {}).pairs)
    ]
    spans = {cluster: len({label for label, _ in cluster}) for cluster in repeated}
    return sorted((c for c in repeated if spans[c] > 1), key=lambda c: (-spans[c], c))
