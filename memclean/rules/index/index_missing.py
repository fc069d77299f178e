"""A store has notes but no index."""

from collections.abc import Iterator, Sequence

from memclean.edits.index.new_entries import INDEX_NAME
from memclean.edits.offer import Offer
from memclean.model.evidence import LayoutFacts
from memclean.model.finding import Finding, Severity
from memclean.model.machine import Machine
from memclean.rules.index.fixes.add_to_index import not_listed_by_each_other, write_index
from memclean.rules.rule import Rule
from memclean.store.links.reach import named_by_instructions, unreached
from memclean.store.status import retirement_of
from memclean.store.store import Role, Store
from memclean.text.wording import counted


class IndexFacts(LayoutFacts, frozen=True):
    minds_case: bool = False
    """Opening MEMORY.md does not open a memory.md here."""


def minds_case(machine: Machine) -> bool:
    return INDEX_NAME in machine.names() or not machine.stat(INDEX_NAME)


def check(store: Store) -> Iterator[Finding]:
    is_unread = INDEX_NAME.lower() in map(str.lower, store.snapshot.skipped)
    if store.notes and not store.index and not is_unread and unreached(store):
        notes = counted(len(store.notes), "note")
        yield INDEX_MISSING.finding(INDEX_NAME, f"No index leads to the store's {notes}.")
    facts = store.evidence.layout
    if isinstance(facts, IndexFacts) and facts.minds_case:
        for index in store.having(Role.INDEX):
            if index.path != INDEX_NAME and index not in named_by_instructions(store):
                yield INDEX_MISSING.finding(index.path, _never_loads(store))


def _never_loads(store: Store) -> str:
    cure = "move its lines there" if INDEX_NAME in store.documents else "rename it"
    return f"The agent does not load it: on this file system it opens only {INDEX_NAME}, so {cure}."


def _offer(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    if store.index:
        return
    live = [d for d in store.having(Role.NOTE, Role.SUBINDEX) if not retirement_of(store, d)]
    paths = [document.path for document in live]
    notes = counted(sum(store.role(document) is Role.NOTE for document in live), "note")
    yield Offer(
        "add-to-index",
        f"Create {INDEX_NAME} for {notes}",
        tuple(findings),
        lambda draft, _: write_index(draft, not_listed_by_each_other(store, paths)),
    )


INDEX_MISSING = Rule(
    name="index-missing",
    severity=Severity.CRITICAL,
    heading="No index",
    finds="A store that has notes or pages but no index, or whose MEMORY.md does not load because "
    "of its letter case.",
    why="Only the index is loaded at the start. Without one the agent remembers nothing.",
    repair="`add-to-index` creates one that lists them all. A memory.md is yours to rename.",
    check=check,
    planners=(_offer,),
)
