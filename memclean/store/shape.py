"""Whether a file holds text that can be read and repaired."""

from memclean.store.document import Document
from memclean.text.encoding import is_ciphertext


def is_encrypted(document: Document) -> bool:
    """A file that holds only a token or a key is not, so that the secret can be edited out."""
    return is_ciphertext(document.source) and not document.secrets


def is_unreadable(document: Document) -> bool:
    """It holds no text, so it has no frontmatter to miss."""
    return document.decoded.is_binary or is_encrypted(document)


def can_be_mended(document: Document) -> bool:
    """A file of unknown encoding is re-encoded first: a quote could split one of its letters."""
    return not document.decoded.is_uncertain and not is_unreadable(document)
