"""The values that a page's own content and structure settle."""

import re

from memclean.layouts.wiki.page_format import APPLIES_TO, has_section
from memclean.rules.frontmatter.fixes.inferred_fields import inferred, plain_value
from memclean.store.document import Document
from memclean.store.fields import word_of
from memclean.store.store import Store
from memclean.text.file_names import as_title

_LESSON_MARK = re.compile(r"\[\^[^\]\s]{1,80}+\]")


def inferred_tier(page: Document) -> str:
    if word_of(page, "globs"):
        return "hub"
    return "aspect" if has_section(page, APPLIES_TO) else "component"


def inferred_description(store: Store, page: Document) -> str:
    """A title that is a question is what the wiki asks for."""
    if (title := page.headings[0].title if page.headings else "").endswith("?"):
        return plain_value(title) or page.masked_stem
    return _LESSON_MARK.sub("", inferred(store, page, "description")) or as_title(page.masked_stem)
