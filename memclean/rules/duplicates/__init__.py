"""Notes that repeat or contradict one another, or the project's instructions.

Each note gets a `profile`. `find_pairs` compares likely pairs, asking `copies` and `opposites`
what is proved of each. `instructions` does the same for a note and the instruction files. The
four rules only word the results.
"""

from memclean.rules.duplicates.conflict import CONFLICT
from memclean.rules.duplicates.near_duplicate import NEAR_DUPLICATE
from memclean.rules.duplicates.overlap import OVERLAP
from memclean.rules.duplicates.redundant import REDUNDANT
from memclean.rules.rule import Rule

PAIR_RULES: tuple[Rule, ...] = (CONFLICT, NEAR_DUPLICATE, OVERLAP, REDUNDANT)
