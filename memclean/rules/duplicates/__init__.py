"""Notes and entries that repeat or contradict one another, or the project's instructions.

Each note gets a `profile`, and each entry or hook a `line_profile`. `find_pairs` compares likely
pairs, asking `copies` and `opposites` what is proved of each, and `topics` groups the rest.
`instructions` compares them with the instruction files. The four rules only word the results.
"""

from memclean.rules.duplicates.conflict import CONFLICT
from memclean.rules.duplicates.near_duplicate import NEAR_DUPLICATE
from memclean.rules.duplicates.overlap import OVERLAP
from memclean.rules.duplicates.redundant import REDUNDANT
from memclean.rules.rule import Rule

DUPLICATE_RULES: tuple[Rule, ...] = (CONFLICT, NEAR_DUPLICATE, OVERLAP, REDUNDANT)
