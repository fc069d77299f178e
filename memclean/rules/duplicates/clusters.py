"""Gather duplicate pairs into sets of notes that all say one thing."""

from collections.abc import Iterable

from memclean.rules.duplicates.find_pairs import Pair, comparison_of
from memclean.rules.duplicates.profile import Profile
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
