"""What a rule reports."""

from enum import StrEnum
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from memclean.model.snapshot import short_digest


class Severity(StrEnum):
    """Harm, worst first."""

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
        """It only quotes the finding's own line."""
        return (
            bool(self.line)
            and (self.path, self.line) == (finding.path, finding.line)
            and not self.when
        )


class Finding(Struct, frozen=True, dict=True):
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
    passages: tuple[tuple[int, int], ...] | None = None
    """Set when `path` and `related[0]` belong side by side: pairs of line numbers that match."""
    is_lead: bool = False
    """Its rule gave it as info. It stays a lead whatever severity the config gives it."""
    data: Any = None
    """What the check hands to its planners. Never shown, saved or compared."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finding) and astuple(self)[:-1] == astuple(other)[:-1]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.rule, self.path, self.key))

    def __repr__(self) -> str:
        return f"Finding{astuple(self)[:-1]!r}"

    @cached_property
    def id(self) -> str:
        return short_digest(self.rule, self.path, self.key)

    @property
    def sides(self) -> tuple[str, ...]:
        """Its file, and the other one if two belong side by side."""
        return (self.path,) if self.passages is None else (self.path, *self.related[:1])
