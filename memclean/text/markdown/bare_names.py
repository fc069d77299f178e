"""Find the Markdown files that a text names without linking to them."""

import re
from collections.abc import Iterator, Sequence

from memclean.text.markdown.links import Link
from memclean.text.markdown.spans import Span, blanked, block_spans

_SUFFIX = re.compile(r"\.(?:md|MD)(?![A-Za-z0-9_/-]|\.\w)")
_BACKWARDS = re.compile(r"[\w./~\u0300-\u036f-]++")
_LONGEST_PATH = 300
# After these a name is part of a pattern, a placeholder or a URL.
_NOT_BEFORE = ("](", ">", "}", "$", ":/", "\\", "%")


def find_names(text: str, quiet: Sequence[Span], links: Sequence[Link]) -> list[Link]:
    """Inline code counts, since that is how names are written; fences and comments do not."""
    hidden = block_spans(quiet)
    hidden += [Span("link", link.start, link.end) for link in links]
    hidden += [Span("link", link.target_start, link.target_end) for link in links]
    return list(_names(blanked(text, sorted(hidden, key=lambda span: span.start))))


def _names(text: str) -> Iterator[Link]:
    for suffix in _SUFFIX.finditer(text):
        before = text[max(0, suffix.start() - _LONGEST_PATH) : suffix.start()]
        if not (stem := _BACKWARDS.match(before[::-1])):
            continue
        start, end = suffix.start() - stem.end(), suffix.end()
        name, before = text[start:end], before[: -stem.end()]
        is_glob = before.endswith("*") and not name[0].isalnum()
        if not is_glob and not before.endswith(_NOT_BEFORE) and not name.startswith("//"):
            yield Link("name", name, name, start, end, start, end)
