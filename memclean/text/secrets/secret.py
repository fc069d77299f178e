"""Where a credential stands in a text."""

from typing import NamedTuple

MASK = "•"


class Secret(NamedTuple):
    kind: str
    """As a message names it: "GitHub token", "password"."""
    start: int
    end: int
    is_proved: bool = False
    """It can be nothing but a credential. The others are masked too, but are only leads."""
