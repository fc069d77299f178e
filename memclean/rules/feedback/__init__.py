"""Rules that the person has since overturned."""

from memclean.rules.feedback.feedback_contradicted import FEEDBACK_CONTRADICTED
from memclean.rules.rule import Rule

FEEDBACK_RULES: tuple[Rule, ...] = (FEEDBACK_CONTRADICTED,)
