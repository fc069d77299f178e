"""Notes that are copies of one another."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.duplicates.clusters import clusters_of, members
from memclean.rules.duplicates.copies import Kind
from memclean.rules.duplicates.find_pairs import Pair
from memclean.rules.duplicates.fixes.merge import Twins, offer_merge
from memclean.rules.duplicates.side_by_side import matching_lines
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import counted

_MESSAGES = {
    Kind.SAME: "Has the same text as {other} (100% similar)",
    Kind.EDITED: "Is nearly a copy of {other} ({share} similar)",
    Kind.CONTAINED: "Already holds the text of {other} ({share} of it)",
}


def check(store: Store) -> Iterator[Finding[Twins]]:
    """One finding for each set of copies."""
    return map(_finding, clusters_of(store))


def _finding(cluster: list[Pair]) -> Finding[Twins]:
    left, right, _, likeness, _ = cluster[0]
    assert likeness
    paths = [note.path for note in members(cluster)]
    if likeness.kind is Kind.CONTAINED and len(left.source) < len(right.source):
        left, right = right, left
        paths[:2] = paths[1], paths[0]
    first, *others = paths
    message = _MESSAGES[likeness.kind].format(other=others[0], share=f"{likeness.share:.0%}")
    if len(others) > 1:
        message += f"; {counted(len(others) - 1, 'more note repeats', 'more notes repeat')} it"
    same = [p.right for p in cluster if p.left is left and p.right.fingerprint == left.fingerprint]
    return NEAR_DUPLICATE.finding(
        first,
        message + ".",
        key="\0".join(sorted(others)),
        related=tuple(others),
        passages=matching_lines(left, right),
    ).carrying(Twins(tuple(twin.document.path for twin in same)))


NEAR_DUPLICATE = Rule(
    name="near-duplicate",
    severity=Severity.WARNING,
    heading="Notes that are copies",
    finds=(
        "Notes that share over 70% of their lines, lightly edited copies, and a note whose text "
        "another contains. Many copies of one note are one finding."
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
