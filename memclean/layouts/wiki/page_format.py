"""The parts of a wiki page."""

import re

from memclean.store.document import Document
from memclean.store.sections import section_named
from memclean.text.frontmatter.header import Field
from memclean.text.lazy_regex import lazy_regex

REQUIRED = ("name", "description", "ocd", "lmd", "node_type", "type", "tier")
DATE_KEYS = ("ocd", "lmd")
"""Created, and last modified."""
NODE_TYPE = "memory"
TIERS = ("hub", "aspect", "component")

APPLIES_TO = "Applies to"
GOVERNED_BY = "Governed by"
SEE_ALSO = "See also"
NOTES = "Notes and lessons learned"
SECTIONS = [APPLIES_TO, GOVERNED_BY, SEE_ALSO, NOTES]
"""In the order in which they follow the body."""

LESSON = lazy_regex(r"^\[\^[^\]\s]{1,80}+\]:", re.MULTILINE)


def has_section(page: Document, title: str) -> bool:
    return section_named(page, title) is not None


def is_inverted(tier: str, radiates: bool, is_governed: bool) -> bool:
    """Whether a component has Applies to, or a hub or an aspect has only Governed by."""
    return radiates if tier == "component" else tier in TIERS and is_governed and not radiates


def nested_dates(page: Document) -> list[Field]:
    """Return the dates that stand under `metadata:` and not at the top level as well."""
    fields = page.header.fields if page.header else ()
    on_top = {field.key.lower() for field in fields if field.parent is None}
    wanted = set(DATE_KEYS) - on_top
    return [f for f in fields if f.parent == "metadata" and f.key.lower() in wanted and f.value]
