"""How a review ends."""

from enum import StrEnum


class Outcome(StrEnum):
    """How a run ended. It decides the exit status."""

    COMPLETE = "complete"
    NON_CONVERGED = "non-converged"
    BLOCKED = "blocked"

    @property
    def exit_status(self) -> int:
        return {Outcome.COMPLETE: 0, Outcome.NON_CONVERGED: 1, Outcome.BLOCKED: 3}[self]
