"""What every rule declares."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypedDict, Unpack, cast

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from memclean.edits.offer import Planner
from memclean.model.finding import Clue, Finding, Severity
from memclean.store.document import Document
from memclean.store.store import Role, Store

Data = TypeVar("Data", default=Any)
Other = TypeVar("Other", default=None)
Check = Callable[[Store], Iterable[Finding[Data]]]


class Details(TypedDict, total=False):
    """The optional fields of a `Finding`."""

    line: int | None
    key: str
    related: tuple[str, ...]
    evidence: tuple[Clue, ...]
    passages: Iterable[tuple[int, int]] | None


class Rule(Struct, Generic[Data], frozen=True):
    """A check, with the planners that take its findings and their `Data`.

    The texts feed the detail pane, `memclean explain` and the rules page.
    """

    name: str
    severity: Severity
    """The usual one; a finding may carry another."""
    heading: str
    """Over its folded findings, in at most 30 characters: "Notes not in the index"."""
    finds: str
    why: str
    repair: str
    check: Check[Data]
    planners: tuple[Planner[Data], ...] = ()
    """In the order of preference."""
    suggests_removal: bool = False
    """A finding speaks against the whole note, so archiving it may be preselected."""
    reads_ignored_files: bool = False
    """The config's `ignore` does not hide its findings."""
    is_one_row: bool = False
    """Its info findings are so many and so alike that the text report only counts them."""

    def finding(
        self,
        path: str,
        message: str,
        severity: Severity | None = None,
        **details: Unpack[Details],
    ) -> Finding[None]:
        """Make a finding of this rule. `Finding.carrying` adds what its repairs need."""
        severity = severity or self.severity
        is_lead = severity is Severity.INFO
        return Finding(None, self.name, severity, path, message, is_lead=is_lead, **details)

    def variant(
        self, check: Check[Other], *planners: Planner[Other], severity: Severity | None = None
    ) -> "Rule[Other]":
        """Return this rule for a layout that has its own way to find and repair the same thing."""
        same = cast("Rule[Other]", self)
        return replace(same, check=check, planners=planners, severity=severity or self.severity)


def each(check: Callable[[Document, Store], Iterable[Finding[Data]]], *roles: Role) -> Check[Data]:
    """Run `check` on every file in these roles (none: on all), and again only when it changes.

    It may look at the store's clock, settings and evidence, but not at other files.
    """

    def check_store(store: Store) -> Iterable[Finding[Data]]:
        evidence, settings, known = store.carried.get(check, (None, None, {}))
        if evidence is not store.evidence or settings != store.settings:
            known = {}
        documents = store.having(*roles) if roles else store.documents.values()
        found = {d: known[d] if d in known else tuple(check(d, store)) for d in documents}
        store.carried[check] = (store.evidence, store.settings, found)
        return [finding for findings in found.values() for finding in findings]

    return check_store


def every(check: Callable[[Document, Store], Iterable[Finding[Data]]], *roles: Role) -> Check[Data]:
    """Like `each`, but it runs anew in every audit, so that `check` may look at other files."""
    return lambda store: [found for one in store.having(*roles) for found in check(one, store)]
