"""Notes and entries on one subject, with nothing proved of them."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.model.passage import Passage, PassageKind, Topic
from memclean.rules.duplicates.fixes.by_kind import (
    offer_archive_notes,
    offer_entry_edits,
    offer_merge_notes,
)
from memclean.rules.duplicates.side_by_side import side_by_side
from memclean.rules.duplicates.topics import topics_of
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped, listed

_LONGEST_QUOTE = 200


def check(store: Store) -> Iterator[Finding[Topic]]:
    """One finding for each topic."""
    for topic in topics_of(store):
        first, *others = topic.members
        subject = f" ({', '.join(topic.terms)})" if topic.terms else ""
        yield OVERLAP.finding(
            first.path,
            f"Shares terms{subject} with {listed([other.place for other in others])}.",
            evidence=tuple(_quote(store, passage) for passage in topic.passages),
            **side_by_side(store, topic.members),
        ).carrying(topic)


def _quote(store: Store, passage: Passage) -> Clue:
    text, line = passage.text, passage.line
    if passage.kind is PassageKind.INSTRUCTION:
        return Clue(clipped(text, _LONGEST_QUOTE), passage.place)
    document = store.documents[passage.path]
    field = document.header_field("description")
    if passage.kind is PassageKind.NOTE and field and field.value:
        text, line = field.value, document.line_at(field.start)
    opening = clipped(text[: 2 * _LONGEST_QUOTE], _LONGEST_QUOTE)
    return Clue(opening, f"{passage.path}:{line}", passage.path, line)


OVERLAP = Rule(
    name="overlap",
    severity=Severity.INFO,
    heading="Notes on one subject",
    finds=(
        "A topic: two to six notes or entries that share many rare terms, with the index lines "
        "and instruction lines on it. There is one for every ten notes. They may repeat, "
        "contradict or complete each other: only a reader can tell."
    ),
    why="What is written in two places tends to be corrected in one.",
    repair="Compare them. Merge them, edit them so that each fact has one home, or remove some.",
    check=check,
    planners=(offer_merge_notes, offer_archive_notes, offer_entry_edits),
)
