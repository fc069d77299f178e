"""What a layout asks of a file's frontmatter, and what the file holds."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct, field

from memclean.store.document import Document
from memclean.store.readable import is_unreadable
from memclean.text.frontmatter.edits import with_fields
from memclean.text.frontmatter.faults import Fault, header_faults
from memclean.text.frontmatter.header import FREE_TEXT_KEYS, Header, as_word


class FieldSchema(Struct, frozen=True):
    """What one file must carry. The rules in `rules/frontmatter/` hold it to this."""

    required: Sequence[str]
    infer: Callable[[Document, str], str]
    """Returns the value that the file itself gives for a key, or "" if it takes a person."""
    allowed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The only values that a key may hold, whether or not it is required."""
    dates: Sequence[str] = ()
    correctable: Sequence[str] = ()
    """Keys whose wrong value may be replaced by the inferred one."""
    texts: Sequence[str] = ()
    """Keys that YAML must read as text."""
    usual_types: Sequence[str] = ()
    """What `type` should be, unless the store has a type of its own."""
    is_nested: Callable[[Document, str], bool] = lambda document, key: False
    """Whether a new key goes under `metadata:`."""
    sections: Mapping[str, Callable[[Document], bool]] = field(default_factory=dict)
    """The sections that the body should have, each with the test for it."""
    needs_sections: bool = False
    """A missing section breaks the store's tool, and so is more than a hint."""

    def filled(self, document: Document, source: str, values: Mapping[str, str]) -> str:
        """Return the document's `source` with these values set."""
        for key, value in values.items():
            under = "metadata" if self.is_nested(document, key) else None
            source = with_fields(source, {key: value}, under)
        return source


def is_empty(value: str) -> bool:
    """Whether a frontmatter value says nothing."""
    return value.lower() in ("", "~", "null", "[]")


def word_of(document: Document, key: str) -> str:
    """Return a value in lower case, without a trailing comment; "" if it is absent or empty."""
    word = as_word(f" {document.field(key)}")
    return "" if is_empty(word) else word


def absent_keys(document: Document, keys: Iterable[str]) -> list[str]:
    """Return those of the keys that the file lacks or leaves empty."""
    return [
        key
        for key in keys
        if is_empty(document.field(key) if key in FREE_TEXT_KEYS else word_of(document, key))
    ]


def line_of(document: Document, key: str) -> int | None:
    found = document.header_field(key)
    return document.line_at(found.start) if found else None


def has_no_frontmatter(document: Document) -> bool:
    """Whether a text file has no frontmatter.

    Whether there is none at all. Frontmatter with broken fences is still there.
    """
    return document.header is None and not faults_of(document) and not is_unreadable(document)


def faults_of(document: Document) -> list[Fault]:
    """Return what is wrong with the YAML or the fences of the file's frontmatter."""
    return document.derived(_faults)


def readable_header(document: Document) -> Header | None:
    """The header, unless it is so broken or unusual that its fields cannot be told for sure."""
    header = document.header
    if header is None or document.text.startswith("{", header.start):
        return None
    is_sure = all(fault.mend and fault.kind != "fence" for fault in faults_of(document))
    return header if is_sure else None


def _faults(document: Document) -> list[Fault]:
    if document.decoded.is_uncertain:
        # Misread bytes are no fault of the YAML, and such a header is never mended.
        return header_faults(document.text, document.header)
    # A document reads its header from the masked text, which will not do for splicing secrets.
    is_masked = document.text != document.source
    return header_faults(document.source, None if is_masked else document.header)
