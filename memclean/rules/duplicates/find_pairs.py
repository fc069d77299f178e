"""Compare the likely pairs of a store's notes, once for all the pair rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from memclean.language.similarity.shortlist import shortlist
from memclean.language.similarity.tfidf import cosine, vectors_of
from memclean.language.similarity.words import Words, plain_words
from memclean.rules.duplicates.copies import Kind, Likeness, own_lines, shared_text
from memclean.rules.duplicates.opposites import Opposites, frame_of, opposed_points
from memclean.rules.duplicates.profile import Profile, comparable
from memclean.store.document import Document
from memclean.store.store import Store

_CLOSE = 0.2
# So few terms in common make notes close only if they are most of what the notes say.
_FEW_TERMS, _VERY_CLOSE = 2, 0.4
# Of the terms of the note that has fewer. Its name and description need not be copied.
_COPIED_TERMS, _HEADLINE_TERMS = 0.7, 12
_TEMPLATE_FROM = 3
_MOST_IN_ONE_FRAME = 12

Compared = dict[tuple[Profile, Profile], Likeness | None]


class Pair(NamedTuple):
    """Two notes that are close, and what is proved of them."""

    left: Profile
    right: Profile
    similarity: float
    """The cosine of their TF-IDF vectors."""
    likeness: Likeness | None = None
    opposites: Opposites | None = None

    @property
    def notes(self) -> tuple[Document, Document]:
        return self.left.document, self.right.document

    @property
    def is_copy(self) -> bool:
        return bool(self.likeness and not self.likeness.differs_in_facts and not self.opposites)


def pairs_of(store: Store) -> list[Pair]:
    """The close pairs of a store: exact copies first, then the most similar."""
    return store.derived(_pairs)


def _pairs(store: Store) -> list[Pair]:
    notes, pairs, compared = store.carried.get(_pairs, ([], [], {}))
    if notes != store.memories:
        present = set(comparable(store.memories))
        compared = {both: found for both, found in compared.items() if present.issuperset(both)}
        pairs = find_pairs(store.memories, compared)
        store.carried[_pairs] = (store.memories, pairs, compared)
    return list(pairs)


def find_pairs(notes: Sequence[Document], compared: Compared) -> list[Pair]:
    """`compared` remembers the costly comparisons from one call to the next."""
    twins: dict[str, list[Profile]] = defaultdict(list)
    for profile in comparable(notes):
        if profile.fingerprint:
            twins[profile.fingerprint].append(profile)
    same = [
        Pair(first, twin, 1.0, Likeness(Kind.SAME, 1.0), opposed_points(first, twin))
        for first, *others in twins.values()
        for twin in others
    ]
    distinct = _distinct_pairs([first for first, *_ in twins.values()], compared)
    return [*same, *sorted(distinct, key=lambda pair: -pair.similarity)]


def _distinct_pairs(profiles: list[Profile], compared: Compared) -> Iterator[Pair]:
    vectors = vectors_of([profile.counts for profile in profiles])
    opposed = _opposed(profiles)
    line_holders = Counter(chain.from_iterable(profile.lines for profile in profiles))
    for a, b in sorted({*shortlist(vectors), *opposed}):
        left, right = profiles[a], profiles[b]
        likeness = None
        if _may_be_copies(left, right):
            if (left, right) not in compared:
                compared[left, right] = shared_text(left, right)
            likeness = compared[left, right]
        if likeness and (a, b) not in opposed and _fill_one_template(left, right, line_holders):
            continue
        similarity = cosine(vectors[a], vectors[b])
        are_few = len(vectors[a].keys() & vectors[b].keys()) <= _FEW_TERMS
        if likeness or (a, b) in opposed or similarity >= (_VERY_CLOSE if are_few else _CLOSE):
            yield Pair(left, right, similarity, likeness, opposed.get((a, b)))


def _opposed(profiles: list[Profile]) -> dict[tuple[int, int], Opposites]:
    """The notes whose main points are opposites, by their positions."""
    frames: dict[Words, dict[int, str]] = defaultdict(dict)
    for at, profile in enumerate(profiles):
        for point in profile.main_points:
            frames[frame_of(point)][at] = point.text
    return {
        (a, b): found
        for wordings in frames.values()
        if 1 < len(wordings) <= _MOST_IN_ONE_FRAME
        # One sentence with three or more values is a series, such as a log of each step.
        and len(set(map(plain_words, wordings.values()))) < _TEMPLATE_FROM
        for a, b in combinations(wordings, 2)
        if (found := opposed_points(profiles[a], profiles[b]))
    }


def _may_be_copies(left: Profile, right: Profile) -> bool:
    """Quick tests, the cheapest first, that spare most pairs a comparison word by word."""
    if 2 * len(left.lines & right.lines) > len(left.lines):
        return True
    shared = len(left.counts.keys() & right.counts.keys())
    if shared + _HEADLINE_TERMS < _COPIED_TERMS * min(len(left.counts), len(right.counts)):
        return False
    fewest = min(len(left.terms), len(right.terms))
    return len(left.terms & right.terms) >= _COPIED_TERMS * fewest > 0


def _fill_one_template(left: Profile, right: Profile, line_holders: Counter[str]) -> bool:
    """Whether what they share stands in other notes too, and each adds lines of its own."""
    shared = left.lines & right.lines
    common = sum(line_holders[line] >= _TEMPLATE_FROM for line in shared)
    return 2 * common > len(shared) and any(own_lines(left, right)) and any(own_lines(right, left))
