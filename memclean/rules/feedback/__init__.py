"""Rules that the person has since overturned."""

from memclean.rules.rule import Rule

FEEDBACK_RULES: tuple[Rule, ...] = ()
