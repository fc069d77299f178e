"""Memories that repeat or contradict one another, or the project's instructions.

Each note gets a `profile`. The `survey` picks likely pairs, makes a `comparison` of each, and has
`judge` name its kind. The rules only word what the survey, or `instructions`, found.
"""

from memclean.rules.pairs.conflict import CONFLICT
from memclean.rules.pairs.near_duplicate import NEAR_DUPLICATE
from memclean.rules.pairs.overlap import OVERLAP
from memclean.rules.pairs.redundant import REDUNDANT
from memclean.rules.rule import Rule

PAIR_RULES: tuple[Rule, ...] = (CONFLICT, NEAR_DUPLICATE, OVERLAP, REDUNDANT)
