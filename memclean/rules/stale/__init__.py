"""Dates and paths that time has overtaken."""

from memclean.rules.rule import Rule

STALE_RULES: tuple[Rule, ...] = ()
