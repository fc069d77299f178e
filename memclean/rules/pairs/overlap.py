"""Notes that share much, but are neither duplicates nor at odds."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.removal import offer_archive
from memclean.rules.pairs.clusters import clusters_of, members
from memclean.rules.pairs.conflict import quotes
from memclean.rules.pairs.survey import Kind, pairs_of
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.store import Store


def _check(store: Store) -> Iterator[Finding]:
    """A note is listed with its closest neighbour only, or a series would list all its pairs."""
    listed: set[Document] = set()
    cluster_of = {note: at for at, c in enumerate(clusters_of(store)) for note in members(c)}
    for pair in pairs_of(store):
        left, right = pair.notes
        if pair.kind is not Kind.OVERLAP or {left, right} <= listed:
            continue
        if cluster_of.get(left, -1) == cluster_of.get(right):
            continue
        listed |= {left, right}
        doubt = pair.comparison.disagreement
        yield OVERLAP.finding(
            left.path,
            f"Shares much with {right.path} ({pair.similarity:.0%} similar)"
            + (", and may disagree with it." if doubt else "."),
            key=right.path,
            related=(right.path,),
            evidence=quotes(pair) if doubt else (),
            passages=pair.comparison.passages,
        )


OVERLAP = Rule(
    name="overlap",
    severity=Severity.INFO,
    heading="Notes that share much",
    finds=(
        "Two notes on one subject, the closest pairs first. A pair that may be a duplicate or a "
        "conflict, but not surely, is listed here."
    ),
    why="What is written in two places tends to be corrected in one.",
    repair="Compare them. Edit one so that each fact has one home, or archive one.",
    check=_check,
    planners=(offer_archive,),
)
