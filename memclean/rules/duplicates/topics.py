"""Group the notes and entries that are on one subject."""

from memclean.model.passage import Passage, PassageKind, Topic
from memclean.rules.duplicates.find_pairs import pairs_of
from memclean.rules.duplicates.nearest import Space
from memclean.store.passages import passages_of, store_passages
from memclean.store.store import Store

_MOST_MEMBERS = 6
_MOST_LINES = 3


def topics_of(store: Store) -> list[Topic]:
    """The store's topics, those most likely to need work first."""
    return store.derived(_topics)


def _topics(store: Store) -> list[Topic]:
    groups: list[list[Passage]] = []
    for pair in pairs_of(store):
        both = [p for note in pair.notes for p in passages_of(store, note)[:1]]
        homes = [group for group in groups if set(group) & set(both)]
        if pair.is_copy or pair.opposites or pair.similarity < 0.3:
            continue
        if not homes:
            groups.append(both)
        elif len(homes) == 1 and len(homes[0]) < _MOST_MEMBERS:
            homes[0] += [passage for passage in both if passage not in homes[0]]
    return [topic_of(store, group) for group in groups[: max(len(store.memories) // 10, 2)]]


def topic_of(store: Store, members: list[Passage]) -> Topic:
    """Any notes or entries as a topic, with the index lines and instruction lines on them."""
    paths = {member.path for member in members if member.kind is PassageKind.NOTE}
    hooks = [passage for passage in store_passages(store) if paths.intersection(passage.notes)]
    near = store.derived(Space).nearest(members, _MOST_LINES)
    return Topic(tuple(members), (*hooks, *near.index_lines), near.instruction_lines)
