"""The parts of a file that a comment says another program writes."""

from collections.abc import Iterator

from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped, listed

_COMMENT = lazy_regex(r"(?m)^[ \t]*<!--([^\n]{1,300}?)-->")
_HANDS_OFF = lazy_regex(
    r"(?i)\b(?:do not|don['’]t|never) (?:edit|modify)|\b(?:managed|generated) by\b"
)
_COPIES = lazy_regex(r"(?i)\b(?:copies of|(?:copied|synced|mirrored) from)\b")
_OPENS = lazy_regex(r"(?i)(?<![a-z])(?:begin|start)(?![a-z])")
_CLOSES = lazy_regex(r"(?i)(?<![a-z])end(?![a-z])")


def managed_remarks(draft: Draft) -> Iterator[str]:
    """Say which managed blocks a draft changes: their program may write the old lines again."""
    yield from _copied_notes(draft)
    for change in draft.changes:
        old = draft.store.documents.get(change.path)
        if old is None or change.after is None:
            continue
        for line, comment, block in _managed_blocks(old):
            if block not in draft.document(change.path).text:
                yield (
                    f"Another program may undo this. {old.path}:{line} says of the lines that "
                    f"change: “{clipped(comment, 120)}”"
                )


def _copied_notes(draft: Draft) -> Iterator[str]:
    """The changed notes that are listed in a managed block whose opening calls them copies.

    Without that word the block may be made from the notes, and a change to them lasts.
    """
    store = draft.store
    changed = {change.path for change in draft.changes if change.before is not None}
    for index in store.having(*INDEX_ROLES):
        for first, _, block in _managed_blocks(index):
            inside = range(first, first + block.count("\n"))
            edges = graph_of(store).outbound(index)
            listed_at = {index.line_at(edge.link.start) for edge in edges if edge.path}
            opening = (n for n in inside[:2] if n not in listed_at)
            at = next((n for n in opening if _COPIES.search(index.lines[n - 1])), None)
            notes = {e.path for e in edges if e.path and index.line_at(e.link.start) in inside}
            if at and (copies := sorted(notes & changed)):
                yield (
                    f"Another program may undo this. {index.path}:{at} lists {listed(copies)} "
                    "among copies of files elsewhere."
                )


def _managed_blocks(document: Document) -> Iterator[tuple[int, str, str]]:
    """Each block's first line, the words of its opening comment, and its text."""
    opening = None
    for comment in _COMMENT.finditer(document.text) if "<!--" in document.text else ():
        if _OPENS.search(comment[1]) and _HANDS_OFF.search(comment[1]):
            opening = comment
        elif opening and _CLOSES.search(comment[1]):
            block = document.text[opening.start() : comment.end()]
            yield document.line_at(opening.start()), opening[1].strip(), block
            opening = None
