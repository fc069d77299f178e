"""A typed note's frontmatter and sections."""

from memclean.rules.rule import Rule
from memclean.rules.shape.field_invalid import FIELD_INVALID
from memclean.rules.shape.field_missing import FIELD_MISSING
from memclean.rules.shape.frontmatter_invalid import FRONTMATTER_INVALID
from memclean.rules.shape.frontmatter_missing import FRONTMATTER_MISSING
from memclean.rules.shape.section_missing import SECTION_MISSING

SHAPE_RULES: tuple[Rule, ...] = (
    FRONTMATTER_INVALID,
    FRONTMATTER_MISSING,
    FIELD_MISSING,
    FIELD_INVALID,
    SECTION_MISSING,
)
