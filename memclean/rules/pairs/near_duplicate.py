"""Notes that say the same thing."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.merge import Twins, offer_merge
from memclean.rules.pairs.clusters import clusters_of, members
from memclean.rules.pairs.judge import Kind, Pair
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import counted

_MESSAGES = {
    Kind.SAME: "Has the same text as {other} (100% similar)",
    Kind.COPY: "Is nearly a copy of {other} ({share} similar)",
    Kind.REWORDED: "Says the same as {other} in other words ({share} similar)",
    Kind.CONTAINED: "Already holds what {other} says ({share} of it)",
}


def check(store: Store) -> Iterator[Finding]:
    return map(_finding, clusters_of(store))


def _finding(cluster: list[Pair]) -> Finding:
    closest = cluster[0]
    paths = [note.path for note in members(cluster)]
    passages = closest.comparison.passages
    # The fuller note goes first, so that the first offer drops the least.
    if closest.kind is Kind.CONTAINED and closest.comparison.is_left_shorter:
        paths[:2] = paths[1], paths[0]
        passages = tuple(sorted((right, left) for left, right in passages))
    first, *others = paths
    message = _MESSAGES[closest.kind].format(other=others[0], share=f"{closest.similarity:.0%}")
    if len(others) > 1:
        message += f"; {counted(len(others) - 1, 'more note repeats', 'more notes repeat')} it"
    same = [p.notes[1].path for p in cluster if p.kind is Kind.SAME and p.notes[0].path == first]
    return NEAR_DUPLICATE.finding(
        first,
        message + ".",
        key="\0".join(sorted(others)),
        related=tuple(others),
        passages=passages,
        data=Twins(tuple(same)),
    )


NEAR_DUPLICATE = Rule(
    name="near-duplicate",
    severity=Severity.WARNING,
    heading="Notes that say the same",
    finds=(
        "Notes that share over 70% of their lines, lightly edited copies, the same thing in other "
        "words, and a note that another contains. Many copies of one note are one finding."
    ),
    why=(
        "Each copy takes a line of the index. When one is corrected, the other goes on telling "
        "the agent the old story."
    ),
    repair=(
        "Merge them: keep either note, or combine the two. The superseded note is archived, links "
        "to it follow the survivor, and the preview lists every line that is dropped."
    ),
    check=check,
    planners=(offer_merge,),
)
