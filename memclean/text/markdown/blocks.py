"""Cut a Markdown file into the blocks that can be moved or removed whole."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from memclean.model.pace import give_way
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.markdown.links import DEFINITION
from memclean.text.markdown.spans import Span, block_spans

BULLET = lazy_pattern(r"[ \t]*+(?:[-*+•]|\d{1,9}[.)])[ \t]++")
_HEADING = lazy_pattern(r" {0,3}(#{1,6})[ \t]")
_TABLE_RULE = lazy_pattern(r"[ \t|:]*+-[ \t|:-]*+")
_CAPTION = lazy_pattern(r"\*\*[^*\[]{1,80}\*\*:?|(?!.*\.md)[^\[]{1,160}[:：]")
_OPENS_WITH_NAME = lazy_pattern(r"[*`]{0,2}(?:\[|[\w./-]{1,200}\.md)")
CAPTION_LEVEL = 7


class Block(Struct, eq=False):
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


def outline(text: str, start: int, quiet: Sequence[Span]) -> list[Block]:
    """Every line from `start` on that is not blank lies in exactly one block."""
    blocks: list[Block] = []
    for line in _lines(text, start, quiet):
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
    return text[heading.start : heading.end].strip().lstrip("#").strip(" \t*:：")


def _lines(text: str, at: int, quiet: Sequence[Span]) -> Iterator[Block]:
    """A fence or comment that spans lines stays in one piece with the line that it opens on."""
    spans = block_spans(reversed(quiet))
    last_end = len(text) - text.endswith("\n")
    while at < len(text):
        give_way()
        first_end = end = _line_end(text, at)
        line = text[at:first_end]
        indent = len(line) - len(line.lstrip())
        kind = ""
        while spans and spans[-1].start < end:
            span = spans.pop()
            end = _line_end(text, min(max(end, span.end), last_end))
            if span.start == at + indent and not text[span.end : end].strip():
                kind = span.kind
        if indent < len(line):
            heading = None if kind else _HEADING.match(line)
            kind = "heading" if heading else kind or _kind(line)
            yield Block(kind, at, end, len(heading[1]) if heading else indent)
        at = end + 1


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _kind(line: str) -> str:
    if BULLET.match(line):
        return "item"
    if line.lstrip().startswith("|"):
        return "row"
    return "definition" if DEFINITION.match(line) else "text"


def _joined_kind(text: str, last: Block, line: Block) -> str | None:
    """What `last` becomes if `line` continues it."""
    touches = line.start == last.end + 1
    if last.kind == "item" and line.kind in ("text", "fence") and line.level > last.level:
        return "item"
    if touches and last.kind == line.kind == "row":
        return "head" if _TABLE_RULE.fullmatch(text, line.start, line.end) else None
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
