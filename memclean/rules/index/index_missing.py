"""A store has notes but no index."""

from collections.abc import Iterator, Sequence

from memclean.model.finding import Finding, Severity
from memclean.repairs.add_to_index import INDEX_NAME, not_listed_by_each_other, write_index
from memclean.repairs.offer import Offer
from memclean.rules.rule import Rule
from memclean.store.store import Role, Store
from memclean.text.wording import counted


def check(store: Store) -> Iterator[Finding]:
    is_unread = INDEX_NAME.lower() in map(str.lower, store.snapshot.skipped)
    if store.notes and not store.index and not is_unread:
        notes = counted(len(store.notes), "note")
        yield INDEX_MISSING.finding(INDEX_NAME, f"No index leads to the store's {notes}.")


def _offer(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    paths = [document.path for document in store.having(Role.NOTE, Role.SUBINDEX)]
    yield Offer(
        "add-to-index",
        f"Create {INDEX_NAME} for {counted(len(store.notes), 'note')}",
        tuple(findings),
        lambda draft, _: write_index(draft, not_listed_by_each_other(store, paths)),
    )


INDEX_MISSING = Rule(
    name="index-missing",
    severity=Severity.CRITICAL,
    heading="No index",
    finds="A store that has notes but no MEMORY.md.",
    why="Only the index is loaded at the start. Without one the agent remembers nothing.",
    repair="Create the index from the notes' names and descriptions, with a section for each "
    "type. It is folded at once if it would be too long.",
    check=check,
    planners=(_offer,),
)
