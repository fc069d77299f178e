"""The index is about to outgrow what the agent loads."""

from collections.abc import Iterator

from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.index.fixes.fold_index import offer_fold
from memclean.rules.rule import Rule
from memclean.store.index_load import NEAR_LIMIT, Load, load_of
from memclean.store.store import Store
from memclean.text.wording import counted


def check(store: Store) -> Iterator[Finding]:
    index, load = store.index, load_of(store)
    if index and load and load.first_cut_line is None and load.share >= NEAR_LIMIT:
        yield INDEX_NEAR_LIMIT.finding(
            index.path,
            f"The index is {int(load.share * 100)}% full: {_headroom(load)} left.",
            evidence=(Clue(f"The index has {load.usage}."),),
        )


def _headroom(load: Load) -> str:
    if load.lines / load.line_limit >= load.size / load.size_limit:
        return counted(load.line_limit - load.lines, "line")
    return counted(load.size_limit - load.size, "character")


INDEX_NEAR_LIMIT = Rule(
    name="index-near-limit",
    severity=Severity.WARNING,
    heading="Index nearly full",
    finds="An index that still loads whole, but has reached 90% of the line or the size limit.",
    why="The next few entries will be written, and never loaded.",
    repair="Fold the index under 80% of both limits.",
    check=check,
    planners=(offer_fold,),
)
