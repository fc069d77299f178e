"""A note's frontmatter as the shape rules and their repair both judge it."""

from memclean.store.document import Document
from memclean.text.ciphertext import is_ciphertext
from memclean.text.frontmatter.faults import Fault, header_faults
from memclean.text.frontmatter.header import Header

REQUIRED_KEYS = ("name", "description", "type")
_EMPTY = frozenset({"", "~", "null"})


def is_encrypted(document: Document) -> bool:
    """A file that holds only a token or a key is not, so that the secret can be edited out."""
    return is_ciphertext(document.source) and not document.secrets


def is_unreadable(document: Document) -> bool:
    """It holds no text, so it has no frontmatter to miss."""
    return document.decoded.is_binary or is_encrypted(document)


def can_be_mended(document: Document) -> bool:
    """A file of unknown encoding is re-encoded first: a quote could split one of its letters."""
    return not document.decoded.is_uncertain and not is_unreadable(document)


def faults_of(document: Document) -> list[Fault]:
    return document.derived(_faults)


def _faults(document: Document) -> list[Fault]:
    # A document reads its header from the masked text, which will not do for splicing secrets.
    is_masked = document.text != document.source
    return header_faults(document.source, None if is_masked else document.header)


def readable_header(document: Document) -> Header | None:
    """None where it is so broken, or so unusual, that its fields cannot be told for sure."""
    header = document.header
    if header is None or document.text.startswith("{", header.start):
        return None
    is_sure = all(fault.mend and fault.kind != "fence" for fault in faults_of(document))
    return header if is_sure else None


def missing_keys(document: Document) -> list[str]:
    values = {"type": document.type.partition("#")[0]}
    return [key for key in REQUIRED_KEYS if values.get(key, document.field(key)) in _EMPTY]
