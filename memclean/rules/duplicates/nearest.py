"""Find what else is written on a subject: notes, index lines and instruction lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nsmallest

from memclean.language.similarity.tfidf import Rarity, Vector, cosine
from memclean.language.terms import term_counts, word_terms
from memclean.model.passage import Nearest, Passage, PassageKind, Topic
from memclean.rules.duplicates.find_pairs import comparison_of
from memclean.rules.duplicates.line_profile import LineProfile, line_profiles, owner_of
from memclean.rules.duplicates.profile import Profile
from memclean.store.passages import holds_entries, instruction_passages
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.lazy_regex import lazy_regex

_CLOSE_NOTE = 0.15
# One line is a small part of a note, even of one that says the opposite.
_CLOSE_TO_INSTRUCTION = 0.05
_CLOSE_LINE = 0.2
_MOST_LINES = 3
# A term that so many lines have says little, and following it would make the search quadratic.
_MOST_HOLDERS = 60
_NAMING_TERMS = 3
_OPENING = 600
_WORD = lazy_regex(r"\b[^\W\d_]{3,20}\b")


def nearest_to(store: Store, path: str, most: int = 3) -> Nearest:
    """Up to `most` each of the notes, index lines and instruction lines closest to a note."""
    own = store.documents[path].derived(Profile)
    return Nearest(nearest_notes(store, own.passage, most), *store.derived(Lines).near([own], most))


def nearest_notes(store: Store, passage: Passage, most: int) -> tuple[Passage, ...]:
    """The notes, and entries of one-file memories, closest to a passage or an instruction."""
    vectors = comparison_of(store).vectors
    if passage.kind is PassageKind.INSTRUCTION:
        # Among the notes alone, a term that only one of them shares with it has no weight.
        lines = store.derived(Lines)
        own, ours = None, lines.vectors.get(passage, {})
        vectors = {profile: lines.vector_of(profile) for profile in vectors}
        lowest = _CLOSE_TO_INSTRUCTION
    else:
        own = owner_of(_profile(store, passage))
        ours, lowest = vectors.get(own, {}), _CLOSE_NOTE
    scores = {
        other.passage: cosine(ours, vector)
        for other, vector in vectors.items()
        if other is not own
        and store.role(other.document) not in INDEX_ROLES
        and is_member(store, other)
    }
    return _best(scores, lowest)[:most]


def topic_of(store: Store, members: Sequence[Passage]) -> Topic:
    """Any notes or entries as a topic, with the index lines and instruction lines on them."""
    lines = store.derived(Lines)
    profiles = [_profile(store, member) for member in members]
    hooks = (hook.passage for profile in profiles for hook in lines.hooks_of(profile))
    index_lines, instruction_lines = lines.near(profiles, _MOST_LINES)
    index_lines = tuple(dict.fromkeys([*hooks, *index_lines]))
    return Topic(tuple(members), index_lines, instruction_lines, lines.shared_words(profiles))


def is_member(store: Store, profile: Profile) -> bool:
    """Whether it can be in a topic. A one-file memory takes part only with its entries."""
    return isinstance(profile, LineProfile) or not holds_entries(store, profile.document)


class Lines:
    """The index lines and instruction lines of a store, to be looked up by their terms."""

    def __init__(self, store: Store) -> None:
        self.profiles = {line.passage: line for line in line_profiles(store)}
        self._hooks: dict[str, list[LineProfile]] = defaultdict(list)
        self.counts: dict[Passage, Counter[str]] = {}
        for passage, line in self.profiles.items():
            if store.role(line.document) in INDEX_ROLES:
                self.counts[passage] = line.counts
            for path in passage.notes:
                self._hooks[path].append(line)
        self.counts |= {passage: _counts(passage.text) for passage in instruction_passages(store)}
        others = (p.counts for p in comparison_of(store).vectors if p.passage not in self.counts)
        self._rarity = Rarity([*others, *self.counts.values()])
        self.vector_of = cache(lambda profile: self._rarity.vector(profile.counts))
        self._passages = list(self.counts)
        self.vectors = {line: self._rarity.vector(some) for line, some in self.counts.items()}
        self._holders = _holders(self.vectors.values())

    def hooks_of(self, profile: Profile) -> list[LineProfile]:
        """The index lines that list a note. An entry has none."""
        return [] if isinstance(profile, LineProfile) else self._hooks[profile.document.path]

    def near(
        self, subject: Sequence[Profile], most: int
    ) -> tuple[tuple[Passage, ...], tuple[Passage, ...]]:
        """The index lines and the instruction lines closest to any of these, less their own."""
        scores: dict[Passage, float] = {}
        for profile in subject:
            # A line is held against what sums the note up, and then against all of it.
            summary = sum((hook.counts for hook in self.hooks_of(profile)), Counter[str]())
            summary += _counts(f"{profile.name}\n{profile.description}")
            for vector in (self._rarity.vector(summary), self.vector_of(profile)):
                for passage, score in self.scores(vector, _CLOSE_LINE, fewest_terms=2).items():
                    scores[passage] = max(scores.get(passage, 0), score)
        own = {line.passage for profile in subject for line in (profile, *self.hooks_of(profile))}
        close = [passage for passage in _best(scores, _CLOSE_LINE) if passage not in own]
        in_index = [passage for passage in close if passage.kind is not PassageKind.INSTRUCTION]
        instructions = [passage for passage in close if passage.kind is PassageKind.INSTRUCTION]
        return tuple(in_index[:most]), tuple(instructions[:most])

    def scores(self, vector: Vector, lowest: float, fewest_terms: int) -> dict[Passage, float]:
        """A text's cosine with each line that is so close, and shares so many of its terms."""
        sums: dict[int, float] = defaultdict(float)
        terms = list(filter(self._holders.__contains__, vector))
        for term in terms:
            ours = vector[term]
            for at, theirs in self._holders[term]:
                sums[at] += ours * theirs
        close = {self._passages[at]: score for at, score in sums.items() if score >= lowest}
        return {
            line: score
            for line, score in close.items()
            if len(self.vectors[line].keys() & terms) >= fewest_terms
        }

    def shared_words(self, subject: Sequence[Profile]) -> tuple[str, ...]:
        """The words that weigh most in what these have in common."""
        vectors = list(map(self.vector_of, subject))
        spelt = _spellings(f"{p.description}\n{p.body[:_OPENING]}" for p in subject)
        weights: dict[str, list[float]] = defaultdict(list)
        for vector in vectors:
            for term in vector.keys() & spelt.keys():
                weights[term].append(vector[term])
        shared = [(max(some) - sum(some), term) for term, some in weights.items() if some[1:]]
        return tuple(spelt[term] for _, term in nsmallest(_NAMING_TERMS, shared))


def _holders(vectors: Iterable[Vector]) -> dict[str, list[tuple[int, float]]]:
    """For each term, the positions of the lines that have it, with its weight in each."""
    holders = defaultdict(list)
    for at, vector in enumerate(vectors):
        for term, weight in vector.items():
            holders[term].append((at, weight))
    return {term: some for term, some in holders.items() if len(some) <= _MOST_HOLDERS}


def _profile(store: Store, passage: Passage) -> Profile:
    line = store.derived(Lines).profiles.get(passage)
    return line or store.documents[passage.path].derived(Profile)


def _best(scores: Mapping[Passage, float], lowest: float) -> tuple[Passage, ...]:
    close = (passage for passage, score in scores.items() if score >= lowest)
    return tuple(sorted(close, key=lambda passage: -scores[passage]))


def _spellings(texts: Iterable[str]) -> dict[str, str]:
    """The first spelling of each term that is a whole word."""
    spelt: dict[str, str] = {}
    for word in dict.fromkeys(_WORD.findall("\n".join(texts).lower())):
        if len(terms := set(word_terms(word))) == 1:
            spelt.setdefault(terms.pop(), word)
    return spelt


@lru_cache(maxsize=20_000)
def _counts(text: str) -> Counter[str]:
    return term_counts(text)
