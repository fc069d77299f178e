"""Notes that are close, with nothing proved of them."""

from collections import Counter
from collections.abc import Iterator
from math import log2

from memclean.model.finding import Finding, Severity
from memclean.rules.duplicates.clusters import clusters_of, members
from memclean.rules.duplicates.find_pairs import Pair, pairs_of
from memclean.rules.duplicates.fixes.merge import offer_archive_either, offer_merge
from memclean.rules.duplicates.passages import matching_lines
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.store import Role, Store

_NOTES_PER_PAIR = 10
_ALWAYS_ROOM_FOR = 2
_MOST_NEIGHBOURS = 2
_LOWEST_RANK = 0.15
_CLOSE_PAGES = 0.5
_SHORT_NOTE = 40
_CHANCE_PER_DOUBLING = 0.05
_GUIDANCE_BONUS = 1.2


def check(store: Store) -> Iterator[Finding]:
    """The best-ranked pairs, one for every ten notes."""
    clusters = clusters_of(store)
    cluster_of = {note: at for at, cluster in enumerate(clusters) for note in members(cluster)}
    room = max(round(len(store.memories) / _NOTES_PER_PAIR), _ALWAYS_ROOM_FOR)
    listed: Counter[Document] = Counter()
    for pair in sorted(pairs_of(store), key=_rank, reverse=True):
        left, right = pair.notes
        if pair.opposites or cluster_of.get(left, -1) == cluster_of.get(right):
            continue
        if max(listed[left], listed[right]) >= _MOST_NEIGHBOURS:
            continue
        # Two notes that are mostly one text are listed however many others there are.
        is_first_for_both = not listed[left] and not listed[right]
        fits = room > 0 and _rank(pair) >= _LOWEST_RANK and not _are_broad_pages(store, pair)
        if fits or (pair.likeness and is_first_for_both):
            listed.update(pair.notes)
            room -= 1
            yield OVERLAP.finding(
                left.path,
                f"Shares many terms with {right.path} ({pair.similarity:.0%} similar).",
                key=right.path,
                related=(right.path,),
                passages=matching_lines(pair.left, pair.right),
            )


def _rank(pair: Pair) -> float:
    """Long notes share terms by chance, and it is mostly feedback that gets written twice."""
    fewest = min(len(pair.left.counts), len(pair.right.counts))
    rank = pair.similarity - _CHANCE_PER_DOUBLING * log2(max(fewest / _SHORT_NOTE, 1))
    return rank * (_GUIDANCE_BONUS if pair.left.is_guidance and pair.right.is_guidance else 1)


def _are_broad_pages(store: Store, pair: Pair) -> bool:
    """Long pages on one project share its vocabulary by design, unlike notes of one fact each."""
    are_pages = all(store.role(note) is Role.PAGE for note in pair.notes)
    are_long = min(len(pair.left.counts), len(pair.right.counts)) > _SHORT_NOTE
    return are_pages and are_long and pair.similarity < _CLOSE_PAGES


OVERLAP = Rule(
    name="overlap",
    severity=Severity.INFO,
    heading="Notes on one subject",
    finds=(
        "Two notes that share many rare terms, about one pair for every ten notes. They may "
        "repeat, contradict or complete each other: only a reader can tell."
    ),
    why="What is written in two places tends to be corrected in one.",
    repair="Compare them. Merge them, edit one so that each fact has one home, or archive one.",
    check=check,
    planners=(offer_merge, offer_archive_either),
)
