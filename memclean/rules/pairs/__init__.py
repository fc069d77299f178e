"""Memories that repeat or contradict one another."""

from memclean.rules.rule import Rule

PAIR_RULES: tuple[Rule, ...] = ()
