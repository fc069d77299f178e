"""Read frontmatter: sound values as YAML does, and the others as their author meant them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from memclean.text.frontmatter.strict_yaml import BadYaml, header_values
from memclean.text.lazy_regex import lazy_regex

FREE_TEXT_KEYS = frozenset({"name", "description", "title", "summary"})
"""Their values are sentences, whatever YAML syntax they happen to hold."""

_NO_PARENTS = FREE_TEXT_KEYS | {"type"}
_OPENING = lazy_regex(r"---[ \t]*\n")
_CLOSING = lazy_regex(r"^---[ \t]*$\n?", re.MULTILINE)
_KEY = lazy_regex(
    r"""^([ \t]*+)(["']?)([^\W\d][\w.-]*+)\2[ \t]*+:(?:[ \t]++|$|(?P<tight>(?![/\\:])))""",
    re.MULTILINE,
)
_FLOW_PAIR = lazy_regex(
    r"""[{,]\s*+(([^\W\d][\w.-]*+):[ \t]++)"""
    r"""("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'|\[[^\[\]]*+\]|[^,{}\[\]\n]*+)"""
)
_OPENS_MAPPING = lazy_regex(r"(?:#[ \t].*+)?\n(?!\s*+- )")
_COMMENT_LINE = lazy_regex(r"\n(?:#|[ \t]++#(?!\S))")
_BLOCK_SCALAR = lazy_regex(r"[|>][+-]?\d?[ \t]*(?:\n|$)")
_DOUBLE_QUOTED = lazy_regex(r'("(?:[^"\\]|\\.)*+")[ \t]*+(?:#.*)?')
_SINGLE_QUOTED = lazy_regex(r"'((?:[^']|'')*+)'[ \t]*+(?:#.*)?")
# Quotes around the whole value, and the first one inside opens a phrase or is an apostrophe.
_LOOSELY_QUOTED = lazy_regex(r"""(["'])((?:(?!\1).)++(?:(?<=[ (])\1|(?<=\w)\1(?=\w)).*)\1""")


class Field(Struct, frozen=True, gc=False):
    """One key of a header, with its value and its place."""

    key: str
    value: str
    """Unquoted and on one line."""
    parent: str | None
    """The key that it is nested under, such as "metadata"."""
    start: int
    """Where its first line starts; if it is inline, where its key does."""
    value_start: int
    end: int
    """Where its value ends, before the line end."""
    is_inline: bool = False
    """It stands between the braces of `metadata: {…}`."""


class Header(Struct, frozen=True):
    """A text's frontmatter."""

    fields: tuple[Field, ...]
    start: int
    end: int
    """The YAML lies between `start` and `end`; the closing fence starts at `end`."""
    body_start: int
    refusal: BadYaml | None = None
    """Why YAML does not accept it, if it does not."""

    def field(self, key: str) -> Field | None:
        """Find a key at the top or under `metadata:`, in any letter case. One with a value wins."""
        first = None
        for field in self.fields:
            if field.key.lower() == key and field.parent in (None, "metadata"):
                if field.value:
                    return field
                first = first or field
        return first

    def value(self, key: str) -> str:
        field = self.field(key)
        return field.value if field else ""


def read_header(text: str) -> Header | None:
    """Read the frontmatter. None unless the text opens with a fenced block."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        return None
    start, end = opening.end(), closing.start()
    try:
        values, refusal = header_values(text[: closing.end()], text[start:end]), None
    except BadYaml as bad:
        values, refusal = {}, bad.with_traceback(None)
    return Header(tuple(_fields(text, start, end, values)), start, end, closing.end(), refusal)


def as_word(value: str) -> str:
    """A value that is no sentence: in lower case, and without a trailing comment."""
    return value.partition(" #")[0].strip().lower()


def _fields(text: str, start: int, end: int, values: dict[Any, Any]) -> Iterator[Field]:
    keys = list(_keys(text, start, end))
    times = Counter((parent, key[3]) for key, parent in keys)
    limits = [*(key.start() for key, _ in keys[1:]), end]
    for (key, parent), limit in zip(keys, limits, strict=False):
        written = text[key.end() : limit]
        if "#" in written:
            written = _before_comments(written)
        written = written.rstrip()
        value_end = key.end() + len(written)
        siblings = values.get(parent) if parent else values
        # Of a key that is set twice, YAML has only the last value.
        is_only = times[parent, key[3]] == 1 and times[None, parent or ""] <= 1
        loaded = siblings.get(key[3]) if is_only and isinstance(siblings, dict) else None
        value = _value(written, loaded)
        yield Field(key[3], value, parent, key.start(), key.end(), value_end)
        if key[3] == "metadata" and written.startswith("{"):
            yield from _inline_fields(text, key.end(), value_end)


def _value(written: str, loaded: object) -> str:
    """What YAML loaded, unless it is no text or lost a part to a "#", an anchor or a tag."""
    is_cut = written[:1] not in "\"'|>" and ("#" in written or written[:1] in "&*!")
    if not isinstance(loaded, str) or is_cut:
        return _unquoted(written)
    return loaded if loaded.isprintable() else " ".join(loaded.split())


def _keys(text: str, start: int, end: int) -> Iterator[tuple[re.Match[str], str | None]]:
    """The keys of the first two levels, each with its parent."""
    parent, top, nested = None, None, 0
    for key in _KEY.finditer(text, start, end):
        indent = len(key[1])
        if top is None or indent <= top:
            top, nested = indent, 0
            is_parent = key[3].lower() not in _NO_PARENTS and _OPENS_MAPPING.match(text, key.end())
            parent = key[3] if is_parent else None
            yield key, None
        elif parent and (key["tight"] is None or parent == "metadata"):
            nested = nested or indent
            if indent <= nested:
                yield key, parent


def _inline_fields(text: str, start: int, end: int) -> Iterator[Field]:
    for pair in _FLOW_PAIR.finditer(text, start, end):
        written, at = pair[3].rstrip(), pair.start(3)
        value = _unquoted(written)
        yield Field(pair[2], value, "metadata", pair.start(1), at, at + len(written), True)


def _before_comments(written: str) -> str:
    if _BLOCK_SCALAR.match(written):
        return written.partition("\n#")[0]
    return _COMMENT_LINE.split(written, 1)[0]


def _unquoted(written: str) -> str:
    if block := _BLOCK_SCALAR.match(written):
        return " ".join(written[block.end() :].split())
    value = " ".join(written.split()) if "\n" in written else written
    if not value.startswith(('"', "'")):
        return value
    if quoted := _DOUBLE_QUOTED.fullmatch(value):
        return _unescaped(quoted[1])
    if quoted := _SINGLE_QUOTED.fullmatch(value):
        return quoted[1].replace("''", "'")
    quoted = _LOOSELY_QUOTED.fullmatch(value)
    return quoted[2] if quoted else value


def _unescaped(quoted: str) -> str:
    if "\\" not in quoted:
        return quoted[1:-1]
    try:
        # Encoding refuses half of a surrogate pair, which no file could be written with.
        return " ".join(json.loads(quoted).encode().decode().split())
    except ValueError:
        return re.sub(r'\\(["\\])', r"\1", quoted[1:-1])
