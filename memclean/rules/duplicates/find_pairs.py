"""Compare the likely pairs of a store's notes and entries, once for all the pair rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple, cast

from memclean.language.similarity.shortlist import shortlist
from memclean.language.similarity.tfidf import Shared, Vector, shared_by, vectors_of
from memclean.language.similarity.words import Words, plain_words
from memclean.language.terms import Terms
from memclean.model.passage import PassageKind
from memclean.rules.duplicates.copies import CopyKind, Likeness, own_lines, shared_text
from memclean.rules.duplicates.line_profile import LineProfile, line_profiles
from memclean.rules.duplicates.opposites import Opposites, frame_of, opposed_points
from memclean.rules.duplicates.profile import Profile, comparable
from memclean.store.document import Document
from memclean.store.store import Store

_CLOSE = 0.1
_FEWEST_TERMS = 2
_TERMS_PER_EDIT = 8
# Of the terms of the note that has fewer. Its name and description need not be copied.
_COPIED_TERMS, _HEADLINE_TERMS = 0.7, 12
_TEMPLATE_FROM = 3
_MOST_IN_ONE_FRAME = 12

Compared = dict[tuple[Profile, Profile], Likeness | None]


class Pair(NamedTuple):
    """Two notes, entries or hooks that are close, and what is proved of them."""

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


class Comparison(NamedTuple):
    """What comparing a store's notes, entries and hooks has shown."""

    pairs: list[Pair]
    """Exact copies first, then the most similar."""
    vectors: dict[Profile, Vector]
    """Of the notes and entries."""
    shared: Callable[[Profile, Profile], Shared]
    """What any two of those have in common. It remembers its answers."""


def pairs_of(store: Store) -> list[Pair]:
    """The close pairs of whole notes."""
    return [pair for pair in comparison_of(store).pairs if not any(map(_is_line, pair[:2]))]


def comparison_of(store: Store) -> Comparison:
    """Worked out once for all the pair rules."""
    return store.derived(_comparison)


def _comparison(store: Store) -> Comparison:
    profiles = [*comparable(store.memories), *line_profiles(store)]
    known, comparison, compared = store.carried.get(_comparison, (None, None, {}))
    if known != profiles:
        present = set(profiles)
        compared = {both: found for both, found in compared.items() if present.issuperset(both)}
        comparison = compare(profiles, compared)
        store.carried[_comparison] = (profiles, comparison, compared)
    return cast("Comparison", comparison)


def compare(profiles: Sequence[Profile], compared: Compared) -> Comparison:
    """Find the pairs of notes and entries that are alike or opposed, the closest first.

    `compared` remembers the costly comparisons from one call to the next.
    """
    twins: dict[tuple[str, Terms | None], list[Profile]] = defaultdict(list)
    for profile in filter(_says_enough, profiles):
        twins[profile.fingerprint, _context(profile)].append(profile)
    same = [
        Pair(first, twin, 1.0, Likeness(CopyKind.SAME, 1.0), opposed_points(first, twin))
        for first, *others in twins.values()
        for twin in others
    ]
    distinct = [first for first, *_ in twins.values()]
    vectors = vectors_of([profile.counts for profile in distinct])
    short = [profile for profile in profiles if _is_line(profile) and not _says_enough(profile)]
    by_profile = dict(zip(distinct, vectors, strict=True))
    by_profile |= {pair.right: by_profile[pair.left] for pair in same}
    shared = cache(lambda left, right: shared_by(by_profile[left], by_profile[right]))
    pairs = _distinct_pairs([*distinct, *short], vectors, shared, compared)
    closest_first = sorted(pairs, key=lambda pair: -pair.similarity)
    return Comparison([*same, *closest_first], by_profile, shared)


def _distinct_pairs(
    profiles: list[Profile],
    vectors: list[Vector],
    shared: Callable[[Profile, Profile], Shared],
    compared: Compared,
) -> Iterator[Pair]:
    """Hooks and short entries stand last, without vectors: they can only be opposites."""
    opposed = _opposed(profiles)
    line_holders = Counter(chain.from_iterable(p.lines for p in profiles if not _is_line(p)))
    for a, b in sorted({*shortlist(vectors), *opposed}):
        left, right = profiles[a], profiles[b]
        if b >= len(vectors):
            yield Pair(left, right, 0, None, opposed[a, b])
            continue
        likeness = None
        similarity, shared_terms = shared(left, right)
        if _are_comparable(left, right) and _may_be_copies(left, right, shared_terms):
            if (left, right) not in compared:
                compared[left, right] = shared_text(left, right)
            likeness = compared[left, right]
        if likeness and (a, b) not in opposed and _fill_one_template(left, right, line_holders):
            continue
        if likeness or (a, b) in opposed or similarity >= _CLOSE:
            yield Pair(left, right, similarity, likeness, opposed.get((a, b)))


def _is_line(profile: object) -> bool:
    return isinstance(profile, LineProfile)


def _context(profile: Profile) -> Terms | None:
    return profile.context if isinstance(profile, LineProfile) else None


def _says_enough(profile: Profile) -> bool:
    """An entry such as "None" or "Tests pass", like a table's row, means little by itself."""
    if profile.passage.kind is PassageKind.NOTE:
        return bool(profile.fingerprint)
    is_fact = profile.passage.kind is PassageKind.ENTRY and not profile.body.startswith("|")
    return is_fact and len(profile.counts) >= _FEWEST_TERMS and len(profile.words) > _FEWEST_TERMS


def _are_comparable(left: Profile, right: Profile) -> bool:
    """Two notes, or two entries of which one stands under no heading that the other lacks."""
    ours, theirs = _context(left), _context(right)
    if ours is None or theirs is None:
        return ours is theirs
    # In a line or two, one word more can name another thing. A sentence more does not.
    added = len(left.terms ^ right.terms)
    if (
        added > len(left.terms) // _TERMS_PER_EDIT
        and not left.sentence_words & right.sentence_words
    ):
        return False
    return ours <= theirs | right.terms or theirs <= ours | left.terms


def _have_one_context(left: Profile, right: Profile) -> bool:
    """An entry under a heading of its own may be an exception, or be about something else."""
    ours, theirs = (
        (one.passage.kind is PassageKind.ENTRY and _context(one)) or frozenset()
        for one in (left, right)
    )
    return ours - theirs <= right.counts.keys() and theirs - ours <= left.counts.keys()


def _opposed(profiles: list[Profile]) -> dict[tuple[int, int], Opposites]:
    """The notes whose main points are opposites, by their positions."""
    frames: dict[Words, dict[int, str]] = defaultdict(dict)
    divided = {profile.document for profile in profiles if _is_line(profile)}
    for at, profile in enumerate(profiles):
        # A file of entries has no main point of its own.
        has_points = _is_line(profile) or profile.document not in divided
        for point in profile.main_points if has_points else ():
            frames[frame_of(point)][at] = point.text
    return {
        (a, b): found
        for wordings in frames.values()
        if 1 < len(wordings) <= _MOST_IN_ONE_FRAME
        # One sentence with three or more values is a series, such as a log of each step.
        and len(set(map(plain_words, wordings.values()))) < _TEMPLATE_FROM
        for a, b in combinations(wordings, 2)
        if _have_one_context(profiles[a], profiles[b])
        and (found := opposed_points(profiles[a], profiles[b]))
    }


def _may_be_copies(left: Profile, right: Profile, shared_terms: int) -> bool:
    """Quick tests, the cheapest first, that spare most pairs a comparison word by word."""
    if 2 * len(left.lines & right.lines) > len(left.lines):
        return True
    if shared_terms + _HEADLINE_TERMS < _COPIED_TERMS * min(len(left.counts), len(right.counts)):
        return False
    fewest = min(len(left.terms), len(right.terms))
    return len(left.terms & right.terms) >= _COPIED_TERMS * fewest > 0


def _fill_one_template(left: Profile, right: Profile, line_holders: Counter[str]) -> bool:
    """Whether what they share stands in other notes too, and each adds lines of its own."""
    shared = left.lines & right.lines
    common = sum(line_holders[line] >= _TEMPLATE_FROM for line in shared)
    return 2 * common > len(shared) and any(own_lines(left, right)) and any(own_lines(right, left))
