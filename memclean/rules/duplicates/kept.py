"""Find the decision that keeps two notes apart, whichever pair rule it was made for."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations

from memclean.model.finding import Finding
from memclean.model.settings import Keep
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.find_pairs import pairs_of
from memclean.store.store import Store

_BETWEEN_NOTES = ("conflict", "near-duplicate", "overlap")
_NEAREST, _MOST_OTHERS = 6, 3


def kept_as_pair(store: Store, finding: Finding) -> Keep | None:
    """A decision on the same text as the finding's, though under another id or basis."""
    if finding.rule in _BETWEEN_NOTES and finding.related:
        kept = store.derived(_kept_pairs)
        keeps = [kept.get(frozenset((finding.path, other))) for other in finding.related]
        return keeps[0] if all(keeps) else None
    keep = store.settings.keeps.get(finding.id)
    if finding.rule in ("conflict", "redundant") and keep and _is_in_force(keep, store):
        # It rests on one line of the note, which need not be the one that is quoted now.
        lines = store.documents[finding.path].source.split("\n")
        return keep if keep.basis in map(short_digest, lines) else None
    return None


def _kept_pairs(store: Store) -> dict[frozenset[str], Keep]:
    """A decision names one note and a digest of them all, so the others are found by trying."""
    near: dict[str, list[str]] = defaultdict(list)
    for left, right in (pair.notes for pair in pairs_of(store)):
        near[left.path].append(right.path)
        near[right.path].append(left.path)
    kept: dict[frozenset[str], Keep] = {}
    for keep in store.settings.keeps.values():
        if keep.rule in _BETWEEN_NOTES and _is_in_force(keep, store):
            for paths in _possible_subjects(keep, near[keep.path]):
                if short_digest(*(store.documents[path].source for path in paths)) == keep.basis:
                    kept |= dict.fromkeys(map(frozenset, combinations(paths, 2)), keep)
                    break
    return kept


def _possible_subjects(keep: Keep, near: list[str]) -> Iterator[tuple[str, ...]]:
    yield from ((keep.path, other) for other in near)
    for count in range(2, _MOST_OTHERS + 1) if keep.rule == "near-duplicate" else ():
        yield from ((keep.path, *others) for others in permutations(near[:_NEAREST], count))


def _is_in_force(keep: Keep, store: Store) -> bool:
    return keep.until is None or store.now.date() < keep.until
