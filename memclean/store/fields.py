"""Frontmatter values as a schema sees them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from memclean.language.dates.written import parse_date
from memclean.store.document import Document
from memclean.store.shape import faults_of, is_unreadable
from memclean.text.frontmatter.header import FREE_TEXT_KEYS, as_word
from memclean.text.wording import clipped

_NOTHING = ("", "~", "null", "[]")


def word_of(document: Document, key: str) -> str:
    """A value in lower case, without a trailing comment; "" if it is absent or null."""
    word = as_word(f" {document.field(key)}")
    return "" if word in _NOTHING else word


def line_of(document: Document, key: str) -> int | None:
    field = document.header_field(key)
    return document.line_at(field.start) if field else None


def has_no_frontmatter(document: Document) -> bool:
    """Frontmatter with broken fences is still there."""
    return document.header is None and not faults_of(document) and not is_unreadable(document)


def absent_keys(document: Document, keys: Iterable[str]) -> list[str]:
    return [
        key
        for key in keys
        if not (document.field(key) if key in FREE_TEXT_KEYS else word_of(document, key))
    ]


def bad_values(
    document: Document, allowed: Mapping[str, Sequence[str]], dates: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Each key that holds what it may not, with a sentence that says so."""
    for key, values in allowed.items():
        if (word := word_of(document, key)) and word not in values:
            yield key, f'{key} is "{clipped(word, 30)}", not {" | ".join(values)}'
    for key in dates:
        if (word := word_of(document, key)) and parse_date(word) is None:
            yield key, f'{key} is "{clipped(word, 30)}", not a YYYY-MM-DD date'
