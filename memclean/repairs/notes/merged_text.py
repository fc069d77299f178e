"""The text of a merged note, and what it leaves out."""

import posixpath
from collections.abc import Iterator

from memclean.repairs.links.edits import href
from memclean.store.document import Document
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.markdown.spans import block_spans
from memclean.text.splice import Splice, spliced

_LIST_ITEM = lazy_pattern(r"(?:[-*+]|\d{1,9}[.)])\s")


def dropped_lines(result: str, *documents: Document) -> list[tuple[str, int, str]]:
    """Each line, frontmatter included, that `result` lacks: its file, number and masked text."""
    kept = _lines(result) | {"", "---"}
    return [
        (document.path, number, shown.strip())
        for document in documents
        for number, (line, shown) in enumerate(
            zip(document.source.split("\n"), document.text.split("\n"), strict=True), 1
        )
        if _spaced(line) not in kept
    ]


def combined(keep: Document, drop: Document) -> str:
    """The source of `keep`, then each passage of `drop` that has a line which `keep` lacks."""
    known = _lines(keep.source) | {""}
    added = ""
    previous_end = -1
    for start, end in _passages(drop):
        if not _lines(drop.source[start:end]) <= known:
            passage = spliced(drop.source[start:end], _rebased(drop, start, end, keep.path))
            added += ("\n" if start == previous_end + 1 else "\n\n") + passage
            previous_end = end
    if not added:
        return keep.source
    return keep.source.rstrip("\n") + "\n\n" + added.lstrip("\n") + "\n"


def _rebased(document: Document, start: int, end: int, new_home: str) -> Iterator[Splice]:
    """Keeps a passage's relative links working in another folder."""
    if posixpath.dirname(new_home) == document.folder:
        return
    for link in document.links:
        is_relative = link.kind == "markdown" and not link.is_url and link.target[0] not in "/~"
        target = posixpath.normpath(posixpath.join(document.folder, link.target))
        if is_relative and start <= link.target_start < end and not target.startswith(".."):
            yield Splice(link.target_start - start, link.target_end - start, href(new_home, target))


def _passages(document: Document) -> Iterator[tuple[int, int]]:
    """The spans of the body's paragraphs and list items. Code and comments are never cut."""
    starts = document.line_starts
    inside = {
        line
        for span in block_spans(document.quiet_spans)
        for line in range(document.line_at(span.start), document.line_at(span.end - 1))
    }
    start = end = None
    for at, line in enumerate(document.lines):
        if starts[at] < document.body_start:
            continue
        if at not in inside and (not line.strip() or _LIST_ITEM.match(line)):
            if start is not None and end is not None:
                yield start, end
            start = None
        if line.strip():
            start, end = starts[at] if start is None else start, starts[at] + len(line)
    if start is not None and end is not None:
        yield start, end


def _lines(text: str) -> set[str]:
    return set(map(_spaced, text.split("\n")))


def _spaced(line: str) -> str:
    return " ".join(line.split())
