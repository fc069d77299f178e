"""Take out the headings of an index under which a repair leaves nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from memclean.store.document import Document
from memclean.store.entries import Entry, entries_of
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import Block
from memclean.text.splice import Splice

_DIVIDER = lazy_regex(r"\s*([-*_])(?: *\1){2,}\s*")
_BLANK_LINES = lazy_regex(r"(?:[ \t]*+\n)*+")


def emptied_sections(index: Document, spent: Collection[Entry]) -> Iterator[Splice]:
    """Yield the splices that remove each section which holds nothing but spent entries.

    The file's title stays, and so does a heading that is a link or was empty before.
    """
    entries = entries_of(index) if spent else []
    under: dict[Block, list[Entry]] = defaultdict(list)
    for entry in entries:
        for block in entry.block.ancestors():
            under[block].append(entry)
    spans: list[tuple[int, int]] = []
    for entry in entries:
        block, some = entry.block, under[entry.block]
        is_title = block.level == 1 and entry is entries[0]
        if block.kind != "heading" or is_title or entry.pointers:
            continue
        if any(e in spent for e in some) and all(e in spent or _is_frame(e) for e in some):
            blank = _BLANK_LINES.match(index.text, some[-1].block.end)
            assert blank
            start = spans.pop()[0] if spans and spans[-1][1] == block.start else block.start
            if not spans or spans[-1][1] < start:
                spans.append((start, blank.end()))
    for start, end in spans:
        # At the end of the file, the blank lines before the section go too.
        above = len(index.text[:start].rstrip("\n")) + 1 if end == len(index.text) else start
        yield Splice(min(above, start), end)


def _is_frame(entry: Entry) -> bool:
    """Whether it only arranges entries: a heading, a table's head or a dividing line."""
    is_label = entry.block.kind in ("heading", "head") and entry.block.has_children
    return (is_label and not entry.pointers) or bool(_DIVIDER.fullmatch(entry.text))
