"""Whom a people page is about."""

from memclean.store.document import Document
from memclean.store.fields import word_of
from memclean.text.lazy_regex import lazy_regex

_COMMENT = lazy_regex(r"(?:^|\s)#.*")
_SOURCE = lazy_regex(r"[a-z0-9_]+:")


def identities_of(page: Document) -> list[str]:
    """The `identities:` list, or else the one `source_key`, in lower case."""
    field = page.header_field("identities")
    lines = page.text[field.value_start : field.end].split("\n") if field else []
    items = (item for line in lines for item in _COMMENT.sub("", line).split(","))
    listed = [item.strip("-[]\"' \t").lower() for item in items]
    return [item for item in listed if item] or [
        key for key in [word_of(page, "source_key")] if key
    ]


def key_of(identity: str) -> str:
    """Drop the source, so that `email:a@b.org` and the bare `a@b.org` have one key."""
    source = _SOURCE.match(identity)
    return identity[source.end() :] if source else identity


def is_same(one: str, other: str) -> bool:
    """Whether two identities match. One key from two different sources does not."""
    return one in (other, key_of(other)) or other == key_of(one)
