"""Find what else is written on a subject: notes, index lines and instruction lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from memclean.language.similarity.tfidf import Vector, vectors_of
from memclean.language.terms import term_counts
from memclean.model.passage import Nearest, Passage, PassageKind
from memclean.rules.duplicates.profile import Profile
from memclean.store.passages import instruction_passages, store_passages
from memclean.store.store import INDEX_ROLES, Store

_CLOSE = 0.15
_LINK_TARGET = re.compile(r"\]\([^)\s]*\)")


def nearest_to(store: Store, path: str, most: int = 3) -> Nearest:
    """Up to `most` each of the notes, index lines and instruction lines closest to a note."""
    space = store.derived(Space)
    own = [passage for passage in space.vectors if passage.path == path]
    return space.nearest(own, most)


class Space:
    """All passages of a store and its instructions, as vectors of one set of term weights."""

    def __init__(self, store: Store) -> None:
        passages = [*store_passages(store), *instruction_passages(store)]
        vectors = vectors_of([counts_of(store, passage) for passage in passages])
        self.vectors: dict[Passage, Vector] = dict(zip(passages, vectors, strict=True))
        self._passages = passages
        self._indexes = {index.path for index in store.having(*INDEX_ROLES)}
        self._holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, vector in enumerate(vectors):
            for term, weight in vector.items():
                self._holders[term].append((at, weight))

    def nearest(self, subject: Sequence[Passage], most: int) -> Nearest:
        """What is closest to these passages together, other than themselves and their hooks."""
        scores: dict[int, float] = defaultdict(float)
        for passage in subject:
            for term, weight in self.vectors[passage].items():
                for at, other in self._holders[term]:
                    scores[at] += weight * other / len(subject)
        paths = {passage.path for passage in subject if passage.kind is PassageKind.NOTE}
        close = sorted((at for at in scores if scores[at] >= _CLOSE), key=lambda at: -scores[at])
        others = [
            passage
            for passage in map(self._passages.__getitem__, close)
            if passage not in subject and paths.isdisjoint(passage.notes)
        ]

        def some(is_wanted: Callable[[Passage], bool]) -> tuple[Passage, ...]:
            return tuple(filter(is_wanted, others))[:most]

        return Nearest(
            some(lambda p: p.kind is not PassageKind.INSTRUCTION and p.path not in self._indexes),
            some(lambda p: p.kind is not PassageKind.INSTRUCTION and p.path in self._indexes),
            some(lambda p: p.kind is PassageKind.INSTRUCTION),
        )


def counts_of(store: Store, passage: Passage) -> Counter[str]:
    """How often a passage uses each term. A note's name and description count too."""
    if passage.kind is PassageKind.NOTE:
        return store.documents[passage.path].derived(Profile).counts
    return _line_counts(passage.text)


@lru_cache(maxsize=20_000)
def _line_counts(text: str) -> Counter[str]:
    return term_counts(_LINK_TARGET.sub("]", text))
