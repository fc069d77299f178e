"""Find the passages in which the notes of a topic come closest to one another."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum, sqrt

from memclean.language.similarity.tfidf import vectors_of
from memclean.language.terms import term_counts
from memclean.rules.duplicates.fixes.note_parts import Part, only_points, parts_of
from memclean.store.document import Document
from memclean.store.entries import pointers_of

_FEWEST_TERMS = 3
# A term that so many parts have says little, and following it would make the search quadratic.
_MOST_HOLDERS = 30


def closest_parts(notes: Sequence[Document]) -> list[Part]:
    """Each note's part that is most like a part of another note, and that other part.

    The closest come first.
    """
    parts = [part for note in notes for part in parts_of(note)]
    vectors = vectors_of([term_counts(without_pointers(part)) for part in parts])
    holders: dict[str, list[int]] = defaultdict(list)
    for at, vector in enumerate(vectors):
        for term in vector:
            holders[term].append(at)
    best: dict[Document, tuple[float, int, int]] = {}
    for at, (part, vector) in enumerate(zip(parts, vectors, strict=True)):
        shares: dict[int, list[float]] = defaultdict(list)
        for term, weight in vector.items():
            for other in holders[term] if len(holders[term]) <= _MOST_HOLDERS else ():
                if parts[other].note is not part.note:
                    shares[other].append(weight * vectors[other][term])
        for other, some in shares.items():
            if len(some) >= _FEWEST_TERMS:
                # By the cosine alone, two short lines would always win.
                pair = (fsum(some) * sqrt(len(some)), at, other)
                best[part.note] = max(pair, best.get(part.note, pair))
    pairs = sorted(best.values(), reverse=True)
    return list(dict.fromkeys(parts[at] for pair in pairs for at in pair[1:]))


def without_pointers(part: Part) -> str:
    """What it says besides the names of other notes. A "Related:" list says nothing."""
    if only_points(part.note, part.start, part.end):
        return ""
    words, at = [], part.start
    for link in pointers_of(part.note):
        if part.start <= link.start < part.end:
            words.append(part.note.prose[at : link.start])
            at = link.end
    return " ".join([*words, part.note.prose[at : part.end]])
