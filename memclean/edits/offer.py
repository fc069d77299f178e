"""A repair that can be had. Its bytes are worked out only when somebody looks at it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.store import Store

Data = TypeVar("Data", default=Any)


class Offer(Struct, Generic[Data], frozen=True, eq=False):
    """A repair that a person can choose. `build_group` works out its bytes."""

    mechanism: str
    title: str | Callable[[Sequence[Finding[Data]]], str]
    """An order, such as "Archive a.md". A batch words it from the findings that are ticked."""
    findings: tuple[Finding[Data], ...]
    """What it resolves."""
    plan: Callable[[Draft, Sequence[Finding[Data]]], None]
    """Makes the edits for the ticked findings."""
    choice: str = ""
    """Tells it from its alternatives, such as "keep left". The mechanism's name if empty."""
    is_batch: bool = False
    """Its findings can be unticked one by one."""
    question: str = ""
    """What a person must type first. Such an offer is in no report."""
    is_default: bool = True
    """If not, it is never preselected: the person must choose it."""
    suggestion: str = ""
    """The answer that the question starts with."""
    typed: frozenset[str] | None = None
    """The files of an `edit` that get the person's own words, if not all of them do."""
    is_private: bool = False
    """It removes private details, which a report must not repeat."""

    def titled(self, ticked: Sequence[Finding[Data]]) -> str:
        return self.title if isinstance(self.title, str) else self.title(ticked)


Planner = Callable[[Store, Sequence[Finding[Data]]], Iterable[Offer]]
"""Gets the open findings of every rule that names it, all at once. Must be cheap."""
