"""Notes that should be in the store and are not."""

from memclean.rules.rule import Rule

ELSEWHERE_RULES: tuple[Rule, ...] = ()
