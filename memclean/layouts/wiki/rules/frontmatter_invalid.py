"""A page whose frontmatter YAML refuses or cuts."""

from msgspec.structs import replace

from memclean.layouts.wiki.pages import each_page
from memclean.rules.frontmatter import frontmatter_invalid

FRONTMATTER_INVALID = replace(
    frontmatter_invalid.FRONTMATTER_INVALID,
    check=each_page(frontmatter_invalid.check),
    planners=(),
)
