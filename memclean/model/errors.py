"""How a run ends: its three outcomes, and the ways in which memclean says no."""

from enum import StrEnum


class Outcome(StrEnum):
    """How a run ended. It decides the exit status."""

    COMPLETE = "complete"
    NON_CONVERGED = "non-converged"
    BLOCKED = "blocked"

    @property
    def exit_status(self) -> int:
        return {Outcome.COMPLETE: 0, Outcome.NON_CONVERGED: 1, Outcome.BLOCKED: 3}[self]


class Blocked(Exception):
    """The run cannot go on. The message names the file, the cause and what to do next."""


class Refused(Exception):
    """One repair cannot be made safely. Nothing was written and the review goes on."""


class NoStore(Blocked):
    """Raised when no store was named, and the current project has none."""
