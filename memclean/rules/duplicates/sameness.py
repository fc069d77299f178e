"""Tell whether a note says so much the same as another that it may be merged into it unasked."""

from memclean.language.similarity.tfidf import cosine
from memclean.language.terms import terms_of
from memclean.rules.duplicates.find_pairs import comparison_of
from memclean.rules.duplicates.profile import Profile
from memclean.rules.duplicates.scope import are_named_for_cases
from memclean.store.store import Store

_CONTAINED = 0.9
_ALIKE = 0.5
_ONE_SUMMARY, _RELATED = 0.5, 0.25
_FEWEST_TERMS = 3


def says_the_same(store: Store, stays: str, other: str) -> bool:
    """Whether the note that stays holds the other, or the two share their text or their summary.

    Being the nearest note is not enough: a topic often holds notes that are merely related.
    """
    ours, theirs = (store.documents[path].derived(Profile) for path in (stays, other))
    shared = len(ours.terms & theirs.terms)
    if shared < _FEWEST_TERMS or are_named_for_cases(ours, theirs, frozenset()):
        return False
    if shared >= _CONTAINED * len(theirs.terms):
        return True
    closeness = closeness_of(store, stays, other)
    if closeness >= _ALIKE and shared >= _ALIKE * max(len(ours.terms), len(theirs.terms)):
        return True
    left, right = (terms_of(note.description) for note in (ours, theirs))
    least = max(_ONE_SUMMARY * (len(left) + len(right)) / 2, _FEWEST_TERMS)
    return closeness >= _RELATED and len(left & right) >= least


def closeness_of(store: Store, left: str, right: str) -> float:
    """The TF-IDF cosine of two notes."""
    vectors = comparison_of(store).vectors
    ours, theirs = (store.documents[path].derived(Profile) for path in (left, right))
    return cosine(vectors.get(ours, {}), vectors.get(theirs, {}))
