"""Whether a file holds text that can be read and repaired."""

from memclean.store.document import Document
from memclean.text.encoding import is_ciphertext


def is_encrypted(document: Document) -> bool:
    """Whether a file holds only encoded data. A lone token does not count: it can be edited out."""
    return is_ciphertext(document.source) and not document.secrets


def is_unreadable(document: Document) -> bool:
    """Whether a file holds no text: it is binary or encrypted."""
    return document.decoded.is_binary or is_encrypted(document)


def can_be_mended(document: Document) -> bool:
    """Whether its frontmatter can be edited, which takes text in a known encoding."""
    return not document.decoded.is_uncertain and not is_unreadable(document)
