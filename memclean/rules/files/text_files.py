"""Which files the rules about text look at, and how they quote a place in one."""

from memclean.model.finding import Clue
from memclean.store.document import Document
from memclean.store.store import Role, Store

MOST_CLUES = 10
_REACH = 60


def is_live_text(document: Document, store: Store) -> bool:
    """Whether a file is text that is not archived, unlike a picture or other attachment."""
    if store.role(document) is Role.ARCHIVED:
        return False
    if document.is_markdown:
        return True
    is_text = document.name.lower().endswith((".markdown", ".mdc", ".txt", ".yaml", ".yml"))
    return is_text and not document.decoded.is_binary


def clue_at(document: Document, offset: int, source: str = "") -> Clue:
    """The masked text around an offset, however long its line is."""
    before = document.text[max(0, offset - _REACH) : offset].rpartition("\n")[2]
    after = document.text[offset : offset + _REACH].partition("\n")[0]
    return Clue((before + after).strip(" \t"), source, document.path, document.line_at(offset))
