"""Find a note that several projects' stores repeat."""

from collections.abc import Mapping

from memclean.rules.duplicates.clusters import clustered, members
from memclean.rules.duplicates.find_pairs import compare
from memclean.rules.duplicates.profile import comparable
from memclean.store.store import Store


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
