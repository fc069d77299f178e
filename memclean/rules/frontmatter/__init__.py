"""A file's frontmatter and sections, held to the `FieldSchema` that its layout gives it."""

from memclean.rules.frontmatter.field_invalid import FIELD_INVALID
from memclean.rules.frontmatter.field_missing import FIELD_MISSING
from memclean.rules.frontmatter.frontmatter_invalid import FRONTMATTER_INVALID
from memclean.rules.frontmatter.frontmatter_missing import FRONTMATTER_MISSING
from memclean.rules.rule import Rule

FRONTMATTER_RULES: tuple[Rule, ...] = (
    FRONTMATTER_INVALID,
    FRONTMATTER_MISSING,
    FIELD_MISSING,
    FIELD_INVALID,
)
