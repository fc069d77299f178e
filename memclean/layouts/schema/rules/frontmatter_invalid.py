"""A page whose frontmatter YAML refuses or cuts."""

from msgspec.structs import replace

from memclean.layouts.schema.fixes.fix_frontmatter import offer_fix_frontmatter
from memclean.rules.frontmatter import frontmatter_invalid
from memclean.rules.rule import each
from memclean.store.store import Role

FRONTMATTER_INVALID = replace(
    frontmatter_invalid.FRONTMATTER_INVALID,
    check=each(frontmatter_invalid.check, Role.PAGE, Role.INDEX),
    planners=(offer_fix_frontmatter,),
)
