"""Where a credential stands in a text."""

from typing import NamedTuple

MASK = "•"


class Secret(NamedTuple):
    kind: str
    """As a message names it: "GitHub token", "password"."""
    start: int
    end: int
