"""Rules that the person has since overturned.

A note's `claims` and a message's `speech` are both cut into `clauses`, each with its `stance`.
`matching` pairs the two, `bearing` weighs each pair, and `subjects` does so for a whole store.
"""

from memclean.rules.feedback.feedback_contradicted import FEEDBACK_CONTRADICTED
from memclean.rules.rule import Rule

FEEDBACK_RULES: tuple[Rule, ...] = (FEEDBACK_CONTRADICTED,)
