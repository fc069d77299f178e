"""Notes that share much, but are neither duplicates nor at odds."""

from collections import Counter
from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.removal import offer_archive
from memclean.rules.pairs.clues import clashing_quotes
from memclean.rules.pairs.clusters import clusters_of, members
from memclean.rules.pairs.judge import BRIEF_NOTE, CLOSE, Kind, Pair
from memclean.rules.pairs.survey import pairs_of
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.store import Role, Store

_NOTES_PER_PAIR = 6
_ALWAYS_ROOM_FOR = 3
_MOST_NEIGHBOURS = 2
_CLOSE_PAGES = 0.5


def check(store: Store) -> Iterator[Finding]:
    """The closest pairs, or a series of notes would list all of its own.

    A close pair of two notes that are in no other is listed however many there are.
    """
    clusters = clusters_of(store)
    cluster_of = {note: at for at, cluster in enumerate(clusters) for note in members(cluster)}
    room = len(store.memories) // _NOTES_PER_PAIR + _ALWAYS_ROOM_FOR
    listed: Counter[Document] = Counter()
    for pair in pairs_of(store):
        left, right = pair.notes
        if pair.kind is not Kind.OVERLAP or cluster_of.get(left, -1) == cluster_of.get(right):
            continue
        if _are_broad_pages(store, pair):
            continue
        fits = room > 0 and min(listed[left], listed[right]) < _MOST_NEIGHBOURS
        if fits or (pair.rank >= CLOSE and not listed[left] and not listed[right]):
            listed.update(pair.notes)
            room -= 1
            yield _finding(pair)


def _are_broad_pages(store: Store, pair: Pair) -> bool:
    """Long pages on one project share its vocabulary by design, unlike notes of one fact each."""
    are_pages = all(store.role(note) is Role.PAGE for note in pair.notes)
    are_long = min(len(vector.terms) for vector in pair.comparison.vectors) > BRIEF_NOTE
    clash = pair.comparison.disagreement
    return are_pages and are_long and pair.similarity < _CLOSE_PAGES and not clash


def _finding(pair: Pair) -> Finding:
    left, right = pair.notes
    clues = clashing_quotes(pair)
    return OVERLAP.finding(
        left.path,
        f"Shares much with {right.path} ({pair.similarity:.0%} similar)"
        + (", and may disagree with it." if clues else "."),
        key=right.path,
        related=(right.path,),
        evidence=clues,
        passages=pair.comparison.passages,
    )


OVERLAP = Rule(
    name="overlap",
    severity=Severity.INFO,
    heading="Notes that share much",
    finds=(
        "Two notes on one subject, the closest pairs first. A pair that may be a duplicate or a "
        "conflict, but not surely, is listed here."
    ),
    why="What is written in two places tends to be corrected in one.",
    repair="Compare them. Edit one so that each fact has one home, or archive one.",
    check=check,
    planners=(offer_archive,),
)
