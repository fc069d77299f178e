"""Choose the notes to ask about, and cut them into parts that a model can read at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from memclean.advisor.texts import all_notes, sent_passages, store_texts
from memclean.model.finding import Finding
from memclean.model.passage import Passage
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.find_pairs import pairs_of
from memclean.rules.duplicates.nearest import nearest_notes
from memclean.store.links.graph import graph_of
from memclean.store.passages import instruction_passages, store_passages
from memclean.store.store import Store
from memclean.text.tokens import estimate_tokens

PART_TOKENS = 60_000
"""Of notes. The index and the instructions come on top."""
_NEIGHBOURS = 4


class Part(NamedTuple):
    number: int
    total: int
    notes: list[str]
    digests: list[str]
    """Of the notes and lines that an advisor has seen once it has answered this part."""
    is_reread: bool = False
    """The whole store is asked about, and an advisor has answered about some of this before."""

    @property
    def id(self) -> str:
        """A digest of the part. An answer made elsewhere repeats it, to say what it is about."""
        return short_digest(*self.notes, *self.digests)[:8]


def parts_of(store: Store, findings: Sequence[Finding], paths: Sequence[str]) -> list[Part]:
    cut = _cut(store, findings, paths)
    parts = []
    for number, notes in enumerate(cut, 1):
        seen = [note_digests(store)[path] for path in notes]
        seen += _loose_lines(store) if number == 1 else ()
        parts.append(Part(number, len(cut), notes, seen))
    return parts


def _cut(store: Store, findings: Sequence[Finding], paths: Sequence[str]) -> list[list[str]]:
    """Divide the notes into parts of about even size.

    Notes on one topic stay together, and side by side. There is always at least one part.
    """
    size = {path: min(estimate_tokens(store_texts(store)[path]), PART_TOKENS) for path in paths}
    total = sum(size.values())
    fewest = max(-(-total // PART_TOKENS), 1)
    parts: list[list[str]] = [[]]
    used = 0
    for topic in _topics(store, findings, size):
        tokens = sum(size[path] for path in topic)
        has_its_share = used >= total / fewest and len(parts) < fewest
        if parts[-1] and (has_its_share or used + tokens > PART_TOKENS):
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


def with_neighbours(store: Store, passages: Iterable[Passage]) -> list[str]:
    """The notes of these passages, and the few that are closest to each."""
    wanted = set()
    for passage in passages:
        near = nearest_notes(store, passage, _NEIGHBOURS)
        wanted |= {passage.path, *passage.notes, *(other.path for other in near)}
    return [path for path in all_notes(store) if path in wanted]


def digests(store: Store) -> set[str]:
    """The digests of all that an advisor can be asked about."""
    return {*note_digests(store).values(), *_loose_lines(store)}


def advised_notes(store: Store) -> set[str]:
    """The notes that an advisor has read, and that only memclean has changed since."""
    opinions = store.evidence.opinions
    if not (known := {*opinions.seen, *opinions.mended}):
        return set()
    return {path for path, digest in note_digests(store).items() if digest in known}


def mended_digests(before: Store, after: Store) -> tuple[str, ...]:
    """What `Opinions.mended` becomes when a group leads from one store to the other."""
    paths, seen = advised_notes(before), set(before.evidence.opinions.seen)
    if not paths:
        return ()
    now = {digest for path, digest in note_digests(after).items() if path in paths}
    return tuple(sorted(now - seen))


def note_digests(store: Store) -> dict[str, str]:
    """A digest of each note's text, together with its lines in the index."""
    return store.derived(_note_digests)


def _note_digests(store: Store) -> dict[str, str]:
    hooks = defaultdict(list)
    for passage in store_passages(store):
        for path in passage.notes:
            hooks[path].append(passage.text)
    texts = store_texts(store)
    return {path: short_digest(path, texts[path], *hooks[path]) for path in all_notes(store)}


def _loose_lines(store: Store) -> dict[str, Passage]:
    """By digest: the passages of the instructions, and the index's that lead to no note."""
    notes = note_digests(store).keys()
    lines = [p for p in sent_passages(store) if notes.isdisjoint((p.path, *p.notes))]
    return {short_digest(line.text): line for line in (*lines, *instruction_passages(store))}


def changed_since(store: Store, seen: Collection[str]) -> list[str] | None:
    """The notes that no advisor has seen, and those closest to them or to a new loose line.

    None if nothing has changed. The list is empty if only such lines have, and no note is near.
    """
    changed = {path for path, digest in note_digests(store).items() if digest not in seen}
    new = [line for digest, line in _loose_lines(store).items() if digest not in seen]
    if not changed and not new:
        return None
    if len(changed) == len(all_notes(store)):
        return all_notes(store)
    new += [passage for passage in store_passages(store) if passage.path in changed]
    wanted = changed.union(with_neighbours(store, new))
    return [path for path in all_notes(store) if path in wanted]
