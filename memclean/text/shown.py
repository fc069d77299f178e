"""The last step before any text reaches a person."""

from memclean.text.secrets import masked
from memclean.text.visible import visible


def shown(line: str) -> str:
    """Literal, and masked once more: a path or an error was never part of a masked document."""
    return visible(masked(line))
