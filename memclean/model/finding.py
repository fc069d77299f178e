"""What a rule reports."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Generic, cast

from msgspec import Struct
from typing_extensions import TypeVar

from memclean.model.snapshot import short_digest

Data = TypeVar("Data", covariant=True, default=object)
Other = TypeVar("Other")


class Severity(StrEnum):
    """How much harm a finding does, worst first."""

    CRITICAL = "critical"
    WARNING = "warning"
    INFO = "info"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


class Clue(Struct, frozen=True):
    """One piece of evidence: a quote or a fact, and where it comes from."""

    text: str
    source: str = ""
    """Who says so, in a few words: "git", "CLAUDE.md:12", "you"."""
    path: str | None = None
    line: int | None = None
    conversation: str | None = None
    when: str | None = None
    """An ISO date or time."""

    def repeats(self, finding: "Finding") -> bool:
        """Whether the clue only quotes the finding's own line."""
        return (
            bool(self.line)
            and (self.path, self.line) == (finding.path, finding.line)
            and not self.when
        )


@dataclass(frozen=True)
class Finding(Generic[Data]):
    """One thing that is wrong with a file, or may be."""

    data: Data = field(compare=False, repr=False)
    """What the check hands to its repairs. It is never shown, saved or compared."""
    rule: str
    severity: Severity
    path: str
    message: str
    """One sentence that stands beside the path, so it need not repeat it."""
    line: int | None = None
    key: str = ""
    """Tells this finding from the rule's others in the file. Never a line number."""
    related: tuple[str, ...] = ()
    evidence: tuple[Clue, ...] = ()
    passages: Iterable[tuple[int, int]] | None = field(default=None, compare=False)
    """Set when `path` and `related[0]` belong side by side: pairs of line numbers that match."""
    is_lead: bool = False
    """It only points at something to check, whatever severity the config gives it."""
    advisor: str = ""
    """Set for an opinion: who gave it."""

    def carrying(self, data: Other) -> "Finding[Other]":
        """Return this finding with the data that its repairs need."""
        return cast("Finding[Other]", replace(cast("Finding[object]", self), data=data))

    @cached_property
    def id(self) -> str:
        return short_digest(self.rule, self.path, self.key)

    @property
    def sides(self) -> tuple[str, ...]:
        """The finding's file, and the other one if two belong side by side."""
        return (self.path,) if self.passages is None else (self.path, *self.related[:1])
