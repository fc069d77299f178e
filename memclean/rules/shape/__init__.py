"""A typed note's frontmatter and sections."""

from memclean.rules.rule import Rule

SHAPE_RULES: tuple[Rule, ...] = ()
