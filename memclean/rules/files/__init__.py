"""What can be wrong with any file of any store."""

from memclean.rules.rule import Rule

FILE_RULES: tuple[Rule, ...] = ()
