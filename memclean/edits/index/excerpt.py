"""Write out some of an index's blocks, each verbatim."""

from collections.abc import Collection

from memclean.store.document import Document
from memclean.text.markdown.blocks import Block

_LISTS = ("item", "row", "head", "definition")


def excerpt(index: Document, blocks: Collection[Block]) -> str:
    """Blocks that were neighbours keep the space between them; no others run together."""
    source = index.source
    parts = []
    last: Block | None = None
    for block in sorted(blocks, key=lambda block: block.start):
        if last:
            parts.append(_gap(source, last, block))
        parts.append(source[block.start : block.end])
        last = block
    return "".join(parts) + "\n" if parts else ""


def _gap(source: str, last: Block, block: Block) -> str:
    between = source[last.end : min(block.start, last.end + 200)]
    if not between.strip():
        return between if last.end + len(between) == block.start else "\n\n"
    if last.kind == "heading":
        return "\n\n" if between.startswith("\n\n") or block.kind == "heading" else "\n"
    same_list = last.kind == block.kind or (last.kind, block.kind) == ("head", "row")
    return "\n" if same_list and last.kind in _LISTS else "\n\n"
