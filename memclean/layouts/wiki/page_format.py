"""The parts of a wiki page."""

import re

from memclean.store.document import Document
from memclean.store.sections import section_named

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

LESSON = re.compile(r"^\[\^[^\]\s]{1,80}+\]:", re.MULTILINE)


def has_section(page: Document, title: str) -> bool:
    return section_named(page, title) is not None


def is_inverted(tier: str, radiates: bool, is_governed: bool) -> bool:
    """A component only receives; a hub or an aspect that receives must radiate too."""
    return radiates if tier == "component" else tier in TIERS and is_governed and not radiates
