"""Remove or replace one entry of an index or a one-file memory, and keep the file's delimiters."""

from collections.abc import Iterable, Sequence

from memclean.edits.index.empty_headings import emptied_sections
from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.model.passage import Passage
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entry_at
from memclean.store.passages import DELIMITER
from memclean.store.store import INDEX_ROLES
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET
from memclean.text.splice import Splice
from memclean.text.wording import listed

_DELIMITER_AFTER = lazy_regex(r"\s*\n§(?:\n+|\Z)")
_DELIMITER_BEFORE = lazy_regex(r"\n§\n+\Z")
_LINE_END = lazy_regex(r"[ \t]*(\n?)(\n*)")


def remove_offer(
    entries: Sequence[Passage], findings: Sequence[Finding], is_default: bool = False
) -> Offer:
    """Offer to take entries out of their files."""
    places = listed([entry.place for entry in entries])
    return Offer(
        "remove-entry",
        f"Remove the {'entries' if entries[1:] else 'entry'} at {places}",
        tuple(findings),
        lambda draft, _: remove_entries(draft, entries),
        choice=f"remove {places}",
        is_default=is_default,
    )


def replace_offer(entry: Passage, findings: Sequence[Finding]) -> Offer:
    """Offer to put the person's own words in the place of an entry. It keeps its bullet."""
    bullet = found[0] if (found := BULLET.match(entry.text)) else ""

    def plan(draft: Draft, _: Sequence[Finding]) -> None:
        words = " ".join(draft.answer.split())
        if not words.strip("§"):
            raise Refused("the entry would be empty")
        replace_entry(draft, entry, bullet + words)

    return Offer(
        "replace-entry",
        f"Reword the entry at {entry.place}",
        tuple(findings),
        plan,
        choice=f"reword {entry.place}",
        question=f"What should {entry.place} say?",
        is_default=False,
        suggestion=" ".join(entry.text.removeprefix(bullet).split()),
    )


def is_removable(document: Document, entry: Passage) -> bool:
    """Whether no list item stands under the entry, to be left without it."""
    is_delimited = DELIMITER.search(document.text)
    return bool(is_delimited) or not entry_at(document, entry.start).block.has_children


def remove_entries(draft: Draft, passages: Iterable[Passage]) -> None:
    """Take each entry out with its line end, or with one `§` beside it.

    The last entry under a heading of an index takes the heading along.
    """
    # From the end, so that the offsets of the entries above stay true.
    for passage in sorted(passages, key=lambda passage: -passage.start):
        splices = [_removal(_text_with(draft, passage), passage)]
        document = draft.document(passage.path)
        if draft.store.role(document) in INDEX_ROLES and not DELIMITER.search(document.text):
            entry = entry_at(document, passage.start)
            spent = [entry] if entry.text.strip() == passage.text.strip() else []
            splices = list(emptied_sections(document, spent)) or splices
        draft.splice(passage.path, splices)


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
