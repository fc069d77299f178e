"""Write second-level indexes. They lie beside the index, so that moved links keep working."""

import unicodedata
from collections.abc import Collection, Sequence

from memclean.edits.index.entry_style import Style, as_plain_text, entry_line, label_of
from memclean.edits.index.hooks import LONGEST_HOOK, summary_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entries_of
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import HASHES, Block

_WORD = lazy_regex(r"[^\W_]+")
_SUMMARY = lazy_regex(r"(?:entries on [^;:]+|more entries)(?:, such as: |$)")
_LONGEST_SLUG = 32
_LISTS = ("item", "row", "head", "definition")


def second_level_name(title: str) -> str:
    words = _WORD.findall(unicodedata.normalize("NFC", as_plain_text(title)).lower())
    while len(words) > 1 and len("-".join(words)) > _LONGEST_SLUG:
        words.pop()
    return f"MEMORY-{'-'.join(words)[:_LONGEST_SLUG] or 'more'}.md"


def pointer_line(style: Style, index: str, path: str, title: str, labels: Sequence[str]) -> str:
    """The entry for a second-level index, whose hook sums up what lies behind it."""
    as_item = Style(style.bullet.lstrip() or "- ", separator=style.separator)
    hook = summary_of(list(map(as_plain_text, labels)), title, LONGEST_HOOK)
    return entry_line(as_item, index, path, title, hook)


def extended_hook(hook: str, behind: Document, title: str, labels: Sequence[str]) -> str:
    """Word a pointer's hook for a second-level index that gains these entries.

    A hook that says more than the file does is its owner's, and is only added to.
    """
    new = list(map(as_plain_text, labels))
    known = as_plain_text(behind.text)
    if _SUMMARY.match(hook) or all(label in known for label in hook.split("; ")):
        old = [as_plain_text(label_of(entry)) for entry in entries_of(behind) if entry.listed]
        return summary_of([*(old or hook.split("; ")), *new], title, LONGEST_HOOK)
    return f"{hook}; {summary_of(new, title)}"


def write_second_level(draft: Draft, index: Document, path: str, title: str, text: str) -> None:
    """Add `text` to the file, or make it with the index's mode and line ends."""
    if draft.exists(path):
        old = draft.document(path).source.rstrip("\n")
        draft.write(path, f"{old}\n{text}")
        return
    heading = "" if HASHES.match(text) else f"# {as_plain_text(title) or 'More'}\n\n"
    data = index.decoded.utf8_with_line_ends(heading + text)
    draft.create(path, data, index.file.mode)


def excerpt(index: Document, blocks: Collection[Block]) -> str:
    """Some of an index's blocks, each verbatim.

    Blocks that were neighbours keep the space between them; no others run together.
    """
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
