"""Group the notes and entries that are on one subject."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations, product
from math import fsum, log2
from typing import NamedTuple

from msgspec.structs import replace

from memclean.model.passage import Topic
from memclean.rules.duplicates.clusters import clusters_of, members
from memclean.rules.duplicates.find_pairs import comparison_of
from memclean.rules.duplicates.kept import without_kept_pairs
from memclean.rules.duplicates.limits import rival_limits
from memclean.rules.duplicates.line_profile import LineProfile
from memclean.rules.duplicates.nearest import is_member, topic_of
from memclean.rules.duplicates.profile import Profile
from memclean.store.passages import holds_entries
from memclean.store.status import retirement_of
from memclean.store.store import INDEX_ROLES, Store

_SETTLED = "-"
_MOST_MEMBERS = 6
_NOTES_PER_TOPIC = 10
_ENTRIES_PER_NOTE = 5
# However small the store, it has room for this many topics that hold a very close pair.
_FEW_TOPICS, _VERY_CLOSE = 3, 0.45
_SHORT_NOTE = 40
# A line of the index counts for less than a note: it is shown with the notes near it anyway.
_INDEX_FACT = 0.7
# Lines that give different limits for one thing are rare, and seldom both right.
_RIVAL_LIMITS = 0.9


class Tuning(NamedTuple):
    """What the grouping can be tuned by. `scripts.evaluation.topics` tries other values."""

    link: float = 0.15
    """Two notes this close may be joined."""
    cohesion: float = 0.1
    """Two groups are joined only if their notes are this close on average."""
    guidance: float = 1.2
    """Weighs a pair of feedback or user notes: it is mostly those that get written twice."""


Group = list[Profile]


def topics_of(store: Store) -> list[Topic]:
    """The store's topics, those most likely to need work first."""
    return store.derived(_topics)


def _topics(store: Store) -> list[Topic]:
    return [_topic(store, without_kept_pairs(store, group)) for group in store.derived(groups_of)]


def _topic(store: Store, group: Group) -> Topic:
    notes_first = sorted(group, key=lambda m: (isinstance(m, LineProfile), _is_retired(store, m)))
    topic = topic_of(store, [member.passage for member in notes_first])
    rivals = (some for some in store.derived(rival_limits) if set(some.owners) & set(group))
    lines = [*(line for some in rivals for line in some.instructions), *topic.instruction_lines]
    return replace(topic, instruction_lines=tuple(dict.fromkeys(lines)))


def _is_retired(store: Store, member: Profile) -> bool:
    return bool(retirement_of(store, member.document))


def groups_of(store: Store, tuning: Tuning | None = None) -> list[Group]:
    """The members of each topic. Kept topics take up their room like the others."""
    grouping = _Grouping(store, tuning or Tuning())
    room = _room(store)
    listed: list[Group] = []
    taken: set[str | None] = set()
    # For one live note and those that it superseded, `retired` already asks the question.
    live = (g for g in grouping.groups() if sum(not _is_retired(store, m) for m in g) > 1)
    for place, group in enumerate(sorted(live, key=grouping.strength, reverse=True)):
        earlier = {store.settings.topics.get(member.digest) for member in group}
        if None in earlier:
            is_very_close = grouping.closeness(*group[:2]) >= _VERY_CLOSE
            fits = place < room or (len(listed) < _FEW_TOPICS and is_very_close)
        else:
            # A topic that was begun stays, but does not come back as two.
            fits = taken.isdisjoint(earlier)
            taken |= earlier
        if fits:
            listed.append(group)
    return sorted(listed, key=grouping.need, reverse=True)


def topic_names(topics: Mapping[str, str], topic: Topic) -> set[str]:
    """The names that a topic's members have in `Settings.topics`."""
    return set(filter(None, (topics.get(member.digest) for member in topic.members)))


def topics_after(before: Store, after: Store, settled: Iterable[Topic]) -> dict[str, str]:
    """What to remember as `Settings.topics` after a repair, so that the list does not refill."""
    known = {digest: topic for digest, topic in before.settings.topics.items() if topic}
    for group in before.derived(groups_of):
        digests = [member.digest for member in group]
        known |= dict.fromkeys(
            digests, next(filter(_is_open, map(known.get, digests)), None) or digests[0]
        )
    old, new = (
        {one.digest: one.document.path for one in comparison_of(store).vectors}
        for store in (before, after)
    )
    # An edited note or entry stays in the topic of the one that it replaced.
    edited = {old[digest]: known[digest] for digest in old if digest in known and digest not in new}
    arrived = {digest: edited.get(path, "") for digest, path in new.items() if digest not in old}
    topics = dict.fromkeys(old, "") | arrived | known
    # Members that are gone keep the open name, so an undo that brings one back reopens its topic.
    back = {known[digest] for digest in arrived if _is_open(known.get(digest))}
    renamed = {_SETTLED + name: name for name in back}
    renamed |= {name: _SETTLED + name for topic in settled for name in topic_names(known, topic)}
    return topics | {d: renamed[topics[d]] for d in new if topics[d] in renamed}


def _is_open(name: str | None) -> bool:
    return bool(name and not name.startswith(_SETTLED))


def _room(store: Store) -> int:
    """One for every ten notes, less the duplicates and conflicts. A small store has one or two."""
    comparison = comparison_of(store)
    entries = sum(
        isinstance(member, LineProfile) and holds_entries(store, member.document)
        for member in comparison.vectors
    )
    share = (len(store.memories) + entries / _ENTRIES_PER_NOTE) / _NOTES_PER_TOPIC
    proved = len(clusters_of(store)) + sum(bool(pair.opposites) for pair in comparison.pairs)
    return max(int(share) - proved, min(round(share), 2), 1)


class _Grouping:
    """Joins the closest pairs first, for as long as a group stays small and on one subject."""

    def __init__(self, store: Store, tuning: Tuning) -> None:
        self._tuning = tuning
        self.closeness = cache(self._closeness)
        pairs, vectors, self._shared = comparison_of(store)
        self._indexes = set(store.having(*INDEX_ROLES))
        rivals = store.derived(rival_limits)
        by_limits = [two for some in rivals for two in combinations(some.owners, 2)]
        self._by_limits = set(map(frozenset, by_limits))
        proved = {frozenset((pair.left, pair.right)) for pair in pairs if pair.opposites}
        later_copies = {copy for cluster in clusters_of(store) for copy in members(cluster)[1:]}
        earlier = {
            member: store.settings.topics.get(member.digest)
            for member in vectors
            if is_member(store, member) and member not in later_copies
        }
        # Once repairs have begun, only what is new since the last one can bring up a topic.
        self._links = {
            (a, b): self.closeness(a, b)
            for a, b in [*((pair.left, pair.right) for pair in pairs), *by_limits]
            if a in earlier and b in earlier and frozenset((a, b)) not in proved
            if None in (earlier[a], earlier[b])
            or (earlier[a] == earlier[b] and _is_open(earlier[a]))
        }

    def _closeness(self, a: Profile, b: Profile) -> float:
        cosine, terms = self._shared(a, b)
        # Two short texts share a term or two by chance.
        similarity = cosine * terms / (terms + 1)
        similarity *= self._tuning.guidance if a.is_guidance and b.is_guidance else 1
        similarity *= 1 if self._indexes.isdisjoint((a.document, b.document)) else _INDEX_FACT
        return max(similarity, _RIVAL_LIMITS if frozenset((a, b)) in self._by_limits else 0)

    def groups(self) -> list[Group]:
        """Join linked members into groups, each of which begins with its closest pair."""
        homes: dict[Profile, Group] = {}
        for (a, b), closeness in sorted(self._links.items(), key=lambda link: -link[1]):
            ours, theirs = homes.get(a, [a]), homes.get(b, [b])
            fits = ours is not theirs and len(ours) + len(theirs) <= _MOST_MEMBERS
            if fits and closeness >= self._tuning.link and self._cohere(ours, theirs):
                first, second = sorted((ours, theirs), key=self._closest, reverse=True)
                joined = first + second
                homes |= dict.fromkeys(joined, joined)
        return [group for member, group in homes.items() if member is group[0]]

    def strength(self, group: Group) -> float:
        """Squared, so that one very close pair outweighs several loose ones."""
        excess = (self.closeness(a, b) - self._tuning.link for a, b in combinations(group, 2))
        return sum(max(part, 0) ** 2 for part in excess)

    def need(self, group: Group) -> tuple[bool, float]:
        """Feedback and user notes first. Long notes are mostly journals, which may repeat."""
        length = fsum(max(len(member.counts) / _SHORT_NOTE, 1) for member in group) / len(group)
        is_guidance = 2 * sum(member.is_guidance for member in group) >= len(group)
        return is_guidance, self._closest(group) / (1 + log2(length))

    def _cohere(self, ours: Group, theirs: Group) -> bool:
        total = fsum(self.closeness(*two) for two in product(ours, theirs))
        return total / (len(ours) * len(theirs)) >= self._tuning.cohesion

    def _closest(self, group: Group) -> float:
        return self.closeness(*group[:2]) if group[1:] else 0
