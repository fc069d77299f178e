"""Notes and entries on one subject, with nothing proved of them."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.model.passage import Topic
from memclean.rules.duplicates.fixes.merge import offer_archive_either, offer_merge
from memclean.rules.duplicates.profile import Profile
from memclean.rules.duplicates.side_by_side import matching_lines
from memclean.rules.duplicates.topics import topics_of
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import listed


def check(store: Store) -> Iterator[Finding[Topic]]:
    """One finding for each topic."""
    for topic in topics_of(store):
        first, *others = dict.fromkeys(member.path for member in topic.members)
        if others:
            left, right = (store.documents[path].derived(Profile) for path in (first, others[0]))
            yield OVERLAP.finding(
                first,
                f"Shares many terms with {listed(others)}.",
                key="\0".join(sorted(others)),
                related=tuple(others),
                passages=matching_lines(left, right),
            ).carrying(topic)


OVERLAP = Rule(
    name="overlap",
    severity=Severity.INFO,
    heading="Notes on one subject",
    finds=(
        "Two notes that share many rare terms, about one pair for every ten notes. They may "
        "repeat, contradict or complete each other: only a reader can tell."
    ),
    why="What is written in two places tends to be corrected in one.",
    repair="Compare them. Merge them, edit one so that each fact has one home, or archive one.",
    check=check,
    planners=(offer_merge, offer_archive_either),
)
