"""Find the decision that keeps notes apart, whichever pair rule it was made for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from memclean.model.finding import Finding
from memclean.model.passage import Compared
from memclean.model.settings import Keep
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.find_pairs import pairs_of
from memclean.rules.duplicates.profile import Profile
from memclean.store.store import Store
from memclean.text.encoding import for_digest

_BETWEEN_NOTES = ("conflict", "near-duplicate", "overlap")
_NEAREST, _MOST_OTHERS = 6, 3

KeptPairs = dict[frozenset[str], Keep]


def kept_as_pair(store: Store, finding: Finding) -> Keep | None:
    """A decision on the same text as the finding's, though under another id or basis."""
    if isinstance(finding.data, Compared) and finding.data.entries:
        return None
    if finding.rule in _BETWEEN_NOTES and finding.related:
        kept = _kept_among(store, [finding.path, *finding.related])
        keeps = [kept.get(frozenset((finding.path, other))) for other in finding.related]
        return keeps[0] if all(keeps) else None
    keep = store.settings.keeps.get(finding.id)
    document = store.documents.get(finding.path)
    if finding.rule in ("conflict", "redundant") and document and keep:
        # It rests on one line of the note, which need not be the one that is quoted now.
        is_there = keep.basis in map(short_digest, document.source.split("\n"))
        return keep if is_there and _is_in_force(keep, store) else None
    return None


def without_kept_pairs(store: Store, members: list[Profile]) -> list[Profile]:
    """Leave out one note of each kept pair, unless that leaves no topic: then it is a kept one."""
    if not store.settings.keeps:
        return members
    paths = [member.document.path for member in members]
    kept = _kept_among(store, paths)
    rest: list[Profile] = []
    for member, path in zip(members, paths, strict=True):
        if not any(frozenset((path, other.document.path)) in kept for other in rest):
            rest.append(member)
    return rest if rest[1:] else members


def _kept_among(store: Store, paths: Sequence[str]) -> KeptPairs:
    """All kept pairs, with those of a kept topic that had some of these notes."""
    kept = dict(store.derived(_kept_pairs))
    some = {path for path in paths[:_NEAREST] if path in store.documents}
    for keep in store.settings.keeps.values():
        if keep.rule == "overlap" and keep.path in some:
            others = sorted(some - {keep.path})
            for count in range(1, len(others) + 1):
                for related in combinations(others, count):
                    # The id tells which notes, and so spares trying every order of every subset.
                    if short_digest(keep.rule, keep.path, "\0".join(related)) == keep.id:
                        orders = ((keep.path, *order) for order in permutations(related))
                        kept |= _pairs_kept_by(store, keep, orders)
    return kept


def _kept_pairs(store: Store) -> KeptPairs:
    """A decision names one note and a digest of them all, so the others are found by trying."""
    near: dict[str, list[str]] = defaultdict(list)
    for left, right in (pair.notes for pair in pairs_of(store)):
        near[left.path].append(right.path)
        near[right.path].append(left.path)
    kept: KeptPairs = {}
    for keep in store.settings.keeps.values():
        if keep.rule in _BETWEEN_NOTES:
            kept |= _pairs_kept_by(store, keep, _possible_subjects(keep, near[keep.path]))
    return kept


def _pairs_kept_by(store: Store, keep: Keep, subjects: Iterator[tuple[str, ...]]) -> KeptPairs:
    for paths in subjects if _is_in_force(keep, store) else ():
        if short_digest(*(for_digest(store.documents[p].source) for p in paths)) == keep.basis:
            return dict.fromkeys(map(frozenset, combinations(paths, 2)), keep)
    return {}


def _possible_subjects(keep: Keep, near: list[str]) -> Iterator[tuple[str, ...]]:
    yield from ((keep.path, other) for other in near)
    for count in range(2, _MOST_OTHERS + 1) if keep.rule == "near-duplicate" else ():
        yield from ((keep.path, *others) for others in permutations(near[:_NEAREST], count))


def _is_in_force(keep: Keep, store: Store) -> bool:
    return keep.until is None or store.now.date() < keep.until
