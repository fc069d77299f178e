"""The parts of a file that a comment says another program writes."""

from collections.abc import Iterator

from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import clipped

_COMMENT = lazy_regex(r"(?m)^[ \t]*<!--([^\n]{1,300}?)-->")
_HANDS_OFF = lazy_regex(
    r"(?i)\b(?:do not|don['’]t|never) (?:edit|modify)|\b(?:managed|generated) by\b"
)
_OPENS = lazy_regex(r"(?i)(?<![a-z])(?:begin|start)(?![a-z])")
_CLOSES = lazy_regex(r"(?i)(?<![a-z])end(?![a-z])")


def managed_remarks(draft: Draft) -> Iterator[str]:
    """Say which managed blocks a draft changes: their program may write the old lines again."""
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


def _managed_blocks(document: Document) -> Iterator[tuple[int, str, str]]:
    """Each block's first line, the words of its opening comment, and its text."""
    opening = None
    for comment in _COMMENT.finditer(document.text):
        if _OPENS.search(comment[1]) and _HANDS_OFF.search(comment[1]):
            opening = comment
        elif opening and _CLOSES.search(comment[1]):
            block = document.text[opening.start() : comment.end()]
            yield document.line_at(opening.start()), opening[1].strip(), block
            opening = None
