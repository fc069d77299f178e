"""Tell where a page's claims come from, and which of its lines hold an open commitment."""

import re
from collections.abc import Iterator

from memclean.layouts.schema.page_types import kind_of
from memclean.store.document import Document
from memclean.store.sections import section_at
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET

FOOTNOTE = lazy_regex(r"\^\[[^\[\]]{1,400}+\]|^\[\^[^\[\]\s]{1,80}+\]:.*", re.MULTILINE)
INFERRED = lazy_regex(r"\(inferred\b[^()]{0,200}+\)", re.IGNORECASE)

_RESOLVED = lazy_regex(r"\[x\]|~~|✅|\((?:done|resolved|cancell?ed)\b")
_PLEDGE = lazy_regex(
    r"\[ \]|\b(?:todo|a?waiting|pending|promis\w+|owes?|owed|committed to|commitment|agreed to"
    r"|asked (?:for|to)|follow[- ]up|blocked|due|deadline|unresolved|will|needs? to"
    r"|by (?:\w+day|\d{4}-))"
)
_CLOSED = ("Completed", "Done", "Resolved")
_OPEN = ("Current State", "Commitments", "Open Commitments", "Action Items")


def commitment_lines(page: Document) -> Iterator[int]:
    """Yield the lines of open items on attention pages or in a project's state, and of pledges."""
    is_attention = kind_of(page.path) == "attention"
    headings = {heading.start for heading in page.headings}
    for number, line in enumerate(page.prose.lower().split("\n"), 1):
        start = page.line_starts[number - 1]
        if start in headings or _RESOLVED.search(line) or section_at(page, start, *_CLOSED):
            continue
        is_open_item = BULLET.match(line) and (is_attention or section_at(page, start, *_OPEN))
        if is_open_item or _PLEDGE.search(line):
            yield number
