"""The index, and the links that lead from it."""

from memclean.rules.rule import Rule

INDEX_RULES: tuple[Rule, ...] = ()
