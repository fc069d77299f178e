"""Remove or replace one entry of an index or a one-file memory, and keep the file's delimiters."""

import re
from collections.abc import Iterable

from memclean.model.errors import Refused
from memclean.model.passage import Passage
from memclean.store.draft import Draft
from memclean.text.splice import Splice

_DELIMITER_AFTER = re.compile(r"\s*\n§(?:\n+|\Z)")
_DELIMITER_BEFORE = re.compile(r"\n§\n+\Z")
_LINE_END = re.compile(r"[ \t]*(\n?)(\n*)")


def remove_entries(draft: Draft, passages: Iterable[Passage]) -> None:
    """Take each entry out with its line end, or with one `§` beside it."""
    # From the end, so that the offsets of the entries above stay true.
    for passage in sorted(passages, key=lambda passage: -passage.start):
        draft.splice(passage.path, [_removal(_text_with(draft, passage), passage)])


def replace_entry(draft: Draft, passage: Passage, text: str) -> None:
    """Put `text`, which includes any bullet, in an entry's place."""
    _text_with(draft, passage)
    draft.splice(passage.path, [Splice(passage.start, passage.end, text)])


def _text_with(draft: Draft, passage: Passage) -> str:
    text = draft.document(passage.path).text
    if text[passage.start : passage.end] != passage.text:
        raise Refused(f"{passage.place} changed meanwhile")
    return text


def _removal(text: str, passage: Passage) -> Splice:
    start, end = passage.start, passage.end
    if after := _DELIMITER_AFTER.match(text, end):
        return Splice(start, after.end())
    if before := _DELIMITER_BEFORE.search(text, 0, start):
        return Splice(before.start(), end)
    line_end = _LINE_END.match(text, end)
    assert line_end
    is_paragraph = not start or text.endswith("\n\n", 0, start)
    return Splice(start, line_end.end(2 if is_paragraph else 1))
