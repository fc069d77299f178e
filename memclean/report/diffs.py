"""A change as every report prints it."""

from memclean.model.group import Change
from memclean.text.diff.lines import unified
from memclean.text.shown import without_echoes


def diff_of(change: Change) -> str:
    return without_echoes(unified(change))
