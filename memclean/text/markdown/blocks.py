"""Cut a Markdown file into the blocks that can be moved or removed whole."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown import tables
from memclean.text.markdown.links import DEFINITION
from memclean.text.markdown.spans import Heading, Span, block_spans

LIST_MARK = r"(?:[-*+•]|\d{1,9}[.)])"
BULLET = lazy_regex(rf"[ \t]*+{LIST_MARK}[ \t]++")
"""The start of a list item, up to its words."""
HASHES = lazy_regex(r"[ \t]*+#{1,6}[ \t]++")
"""The start of a heading, for a line on its own. A whole file's come from `spans.parse`."""
FENCES = ("```", "~~~")
_CAPTION = lazy_regex(r"\*\*[^*\[]{1,80}\*\*:?|(?!.*\.md)[^\[]{1,160}[:：]")
_OPENS_WITH_NAME = lazy_regex(r"[*`]{0,2}(?:\[|[\w./-]{1,200}\.md)")
CAPTION_LEVEL = 7


class Block(Struct, eq=False):
    """A piece of a file that can be moved or removed whole."""

    kind: str
    """heading, item, head (of a table), row, definition, fence, comment or text."""
    start: int
    end: int
    """Before its last line end."""
    level: int = 0
    """A heading's level, or an item's indentation. A caption over a list is the lowest heading."""
    parent: "Block | None" = None
    """The heading, table head or item that it lies under."""
    has_children: bool = False

    def ancestors(self) -> Iterator["Block"]:
        block = self.parent
        while block:
            yield block
            block = block.parent

    @property
    def heading(self) -> "Block | None":
        return next((block for block in self.ancestors() if block.kind == "heading"), None)


def outline(
    text: str, start: int, code_spans: Sequence[Span], headings: Sequence[Heading]
) -> list[Block]:
    """Cut a text into blocks. Every line from `start` on that is not blank lies in one."""
    blocks: list[Block] = []
    for line in _lines(text, start, code_spans, {heading.start: heading for heading in headings}):
        last = blocks[-1] if blocks else None
        if last and (kind := _joined_kind(text, last, line)):
            last.kind, last.end = kind, line.end
        else:
            if last and line.kind == "item" and _is_caption(text, last):
                last.kind, last.level = "heading", CAPTION_LEVEL
            blocks.append(line)
    _nest(blocks)
    return blocks


def heading_title(text: str, heading: Block) -> str:
    line = text[heading.start : heading.end].partition("\n")[0]
    return line.strip().lstrip("#").strip(" \t*:：")


def _lines(
    text: str, at: int, code_spans: Sequence[Span], headings: dict[int, Heading]
) -> Iterator[Block]:
    """A block for each line. A fence or comment stays with the line that it opens on."""
    spans = block_spans(reversed(code_spans))
    last_end = len(text) - text.endswith("\n")
    while at < len(text):
        heading = headings.get(at)
        end = _line_end(text, heading.end if heading else at)
        line = text[at:end]
        indent = len(line) - len(line.lstrip())
        kind = ""
        while spans and spans[-1].start < end:
            span = spans.pop()
            end = _line_end(text, min(max(end, span.end), last_end))
            if span.start == at + indent and not text[span.end : end].strip():
                kind = span.kind
        if heading:
            yield Block("heading", at, end, heading.level)
        elif indent < len(line):
            yield Block(kind or _kind(line), at, end, indent)
        at = end + 1


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _kind(line: str) -> str:
    if BULLET.match(line):
        return "item"
    if tables.ROW.match(line):
        return "row"
    return "definition" if DEFINITION.match(line) else "text"


def _joined_kind(text: str, last: Block, line: Block) -> str | None:
    """What `last` becomes if `line` continues it."""
    touches = line.start == last.end + 1
    if last.kind == "item" and line.kind in ("text", "fence") and line.level > last.level:
        return "item"
    if touches and last.kind == line.kind == "row":
        return "head" if tables.is_rule(text[line.start : line.end]) else None
    if touches and last.kind == line.kind == "text":
        return None if _OPENS_WITH_NAME.match(text, line.start) else "text"
    return None


def _is_caption(text: str, block: Block) -> bool:
    line = text[block.start : block.end].strip()
    return block.kind == "text" and "\n" not in line and bool(_CAPTION.fullmatch(line))


def _nest(blocks: list[Block]) -> None:
    open_blocks: list[Block] = []
    for block in blocks:
        while open_blocks and not _holds(open_blocks[-1], block):
            open_blocks.pop()
        if open_blocks:
            block.parent = open_blocks[-1]
            block.parent.has_children = True
        if block.kind in ("heading", "head", "item"):
            open_blocks.append(block)


def _holds(outer: Block, block: Block) -> bool:
    if outer.kind == "heading":
        return block.kind != "heading" or block.level > outer.level
    if outer.kind == "head":
        return block.kind == "row"
    return block.kind != "heading" and block.level > outer.level + 1
