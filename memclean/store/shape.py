"""A note's frontmatter as the shape rules and their repair both judge it."""

from memclean.store.document import Document
from memclean.text.frontmatter.faults import Fault, header_faults
from memclean.text.frontmatter.header import Header

REQUIRED_KEYS = ("name", "description", "type")
_EMPTY = frozenset({"", "~", "null"})


def faults_of(document: Document) -> list[Fault]:
    return document.derived(_faults)


def _faults(document: Document) -> list[Fault]:
    # A document reads its header from the masked text, which will not do for splicing secrets.
    return header_faults(document.source, None if document.secrets else document.header)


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
