"""Choose the notes to ask about, and cut them into parts that a model can read at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from memclean.advisor.texts import all_notes, instruction_texts, store_texts
from memclean.language.terms import terms_of
from memclean.model.finding import Finding
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.find_pairs import pairs_of
from memclean.store.entries import entries_of
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.tokens import estimate_tokens

PART_TOKENS = 60_000
"""Of notes. The index and the instructions come on top."""
_NEIGHBOURS = 4
_FEWEST_SHARED_TERMS = 3


class Part(NamedTuple):
    number: int
    total: int
    notes: list[str]
    digests: list[str]
    """Of the notes and lines that an advisor has seen once it has answered this part."""

    @property
    def id(self) -> str:
        """An answer that is made elsewhere repeats it, and so says what it is about."""
        return short_digest(*self.notes, *self.digests)[:8]


def parts_of(
    store: Store, findings: Sequence[Finding], paths: Sequence[str], is_review: bool
) -> list[Part]:
    """A question about one subject is no review, and leaves its notes to be asked about."""
    cut = _cut(store, findings, paths)
    parts = []
    for number, notes in enumerate(cut, 1):
        seen = [note_digests(store)[path] for path in notes]
        seen += loose_lines(store) if number == 1 else ()
        parts.append(Part(number, len(cut), notes, seen if is_review else []))
    return parts


def _cut(store: Store, findings: Sequence[Finding], paths: Sequence[str]) -> list[list[str]]:
    """Notes on one topic stay together, and side by side. There is always at least one part."""
    size = {path: min(estimate_tokens(store_texts(store)[path]), PART_TOKENS) for path in paths}
    total = sum(size.values())
    even_share = total / max(-(-total // PART_TOKENS), 1)
    parts: list[list[str]] = [[]]
    used = 0
    for topic in _topics(store, findings, size):
        tokens = sum(size[path] for path in topic)
        if parts[-1] and (used >= even_share or used + tokens > PART_TOKENS):
            parts.append([])
            used = 0
        parts[-1] += topic
        used += tokens
    return parts


def _topics(store: Store, findings: Sequence[Finding], size: dict[str, int]) -> list[list[str]]:
    """Join notes along their ties, the strongest first, for as long as they fit in a part."""
    topic_of = {path: [path] for path in size}
    tokens = dict(size)
    for left, right in _ties(store, findings):
        one, other = topic_of.get(left), topic_of.get(right)
        if not one or not other or one is other:
            continue
        if tokens[one[0]] + tokens[other[0]] <= PART_TOKENS / 2:
            tokens[one[0]] += tokens[other[0]]
            one += other
            topic_of.update(dict.fromkeys(other, one))
    topics = {topic[0]: topic for topic in topic_of.values()}.values()
    # Rules repeat one another most, also in different words, so they share the first part.
    return sorted(topics, key=lambda topic: -_share_of_rules(store, topic))


def _share_of_rules(store: Store, topic: list[str]) -> float:
    notes = [store.documents[path] for path in topic]
    return sum(note.is_feedback or note.type == "user" for note in notes) / len(notes)


def _ties(store: Store, findings: Sequence[Finding]) -> Iterator[tuple[str, str]]:
    """Notes that a finding brings together, then similar ones, then those that link."""
    for finding in findings:
        # An answer to one part must not move the others.
        if not finding.advisor:
            yield from ((finding.path, other) for other in finding.related)
    yield from ((left.path, right.path) for left, right in (p.notes for p in pairs_of(store)))
    for note in store.memories:
        yield from ((note.path, e.path) for e in graph_of(store).outbound(note) if e.path)


def with_neighbours(store: Store, findings: Sequence[Finding], paths: Iterable[str]) -> list[str]:
    """These notes, each with the few that are most closely tied to it."""
    near: dict[str, dict[str, None]] = defaultdict(dict)
    for left, right in _ties(store, findings):
        near[left][right] = near[right][left] = None
    wanted = {one for path in paths for one in (path, *list(near[path])[:_NEIGHBOURS])}
    return [path for path in all_notes(store) if path in wanted]


def digests(store: Store) -> set[str]:
    """Of all that an advisor can be asked about."""
    return {*note_digests(store).values(), *loose_lines(store)}


def note_digests(store: Store) -> dict[str, str]:
    """A digest of each note's text, together with its lines in the index."""
    return store.derived(_note_digests)


def _note_digests(store: Store) -> dict[str, str]:
    hooks = defaultdict(list)
    for text, paths in _index_entries(store):
        for path in paths:
            hooks[path].append(text)
    texts = store_texts(store)
    return {path: short_digest(path, texts[path], *hooks[path]) for path in all_notes(store)}


def loose_lines(store: Store) -> dict[str, str]:
    """By digest: the lines of the instructions, and the index's entries that lead to no note."""
    notes = note_digests(store).keys()
    lines = [text for text, paths in _index_entries(store) if notes.isdisjoint(paths)]
    lines += [line for text in instruction_texts(store).values() for line in text.split("\n")]
    return {short_digest(line): line for line in lines if line.strip()}


def _index_entries(store: Store) -> Iterator[tuple[str, list[str]]]:
    for index in store.having(*INDEX_ROLES):
        for entry in entries_of(index):
            yield entry.text, graph_of(store).landings(index, entry.pointers)


def changed_since(
    store: Store, findings: Sequence[Finding], seen: Collection[str]
) -> list[str] | None:
    """The notes that no advisor has seen, their neighbours, and the notes near new loose lines.

    None if nothing has changed. The list is empty if only such lines have, and no note is near.
    """
    changed = [path for path, digest in note_digests(store).items() if digest not in seen]
    new_lines = [line for digest, line in loose_lines(store).items() if digest not in seen]
    if not changed and not new_lines:
        return None
    wanted = set(with_neighbours(store, findings, changed))
    others = {p: terms_of(store_texts(store)[p]) for p in all_notes(store) if p not in wanted}
    for terms in map(terms_of, new_lines):
        shared = {path: len(terms & of_note) for path, of_note in others.items()}
        nearest = sorted(shared, key=shared.__getitem__, reverse=True)[:_NEIGHBOURS]
        wanted.update(path for path in nearest if shared[path] >= _FEWEST_SHARED_TERMS)
    return [path for path in all_notes(store) if path in wanted]
