"""Read frontmatter line by line, as its author meant it, whether or not YAML accepts it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_OPENING = re.compile(r"---[ \t]*\n")
_CLOSING = re.compile(r"^---[ \t]*$\n?", re.MULTILINE)
_KEY = re.compile(r"^([ \t]*+)([A-Za-z_][\w.-]*+)[ \t]*+:(?:[ \t]++|$)", re.MULTILINE)
_BLOCK_SCALAR = re.compile(r"[|>][+-]?\d?[ \t]*(?:\n|$)")
_DOUBLE_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"[ \t]*+(?:#.*)?')
_SINGLE_QUOTED = re.compile(r"'((?:[^']|'')*+)'[ \t]*+(?:#.*)?")


class Field(NamedTuple):
    key: str
    value: str
    """Unquoted and on one line."""
    parent: str | None
    """The key that it is nested under, such as "metadata"."""
    start: int
    """Where its first line starts."""
    value_start: int
    end: int
    """Where its value ends, before the line end."""


@dataclass(frozen=True)
class Header:
    fields: tuple[Field, ...]
    start: int
    end: int
    """The YAML lies between `start` and `end`; the closing fence starts at `end`."""
    body_start: int

    def field(self, key: str) -> Field | None:
        """At the top level or under `metadata:`, in any letter case; one with a value wins."""
        found = [f for f in self.fields if f.key.lower() == key and f.parent in (None, "metadata")]
        return next((field for field in found if field.value), found[0] if found else None)

    def value(self, key: str) -> str:
        field = self.field(key)
        return field.value if field else ""


def read_header(text: str) -> Header | None:
    """None unless the text opens with a fenced block."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        return None
    start, end = opening.end(), closing.start()
    return Header(_fields(text, start, end), start, end, closing.end())


def _fields(text: str, start: int, end: int) -> tuple[Field, ...]:
    keys: list[tuple[re.Match[str], str | None]] = []
    parent, indent = None, 0
    for key in _KEY.finditer(text, start, end):
        if not key[1]:
            parent, indent = key[2] if text[key.end()] == "\n" else None, 0
            keys.append((key, None))
        elif parent and len(key[1]) == (indent := indent or len(key[1])):
            keys.append((key, parent))
    limits = [*(key.start() for key, _ in keys[1:]), end]
    fields = []
    for (key, parent), limit in zip(keys, limits, strict=False):
        written = text[key.end() : limit].partition("\n#")[0].rstrip()
        value = _unquoted(written)
        fields.append(
            Field(key[2], value, parent, key.start(), key.end(), key.end() + len(written))
        )
    return tuple(fields)


def _unquoted(written: str) -> str:
    if block := _BLOCK_SCALAR.match(written):
        return " ".join(written[block.end() :].split())
    value = " ".join(written.split()) if "\n" in written else written
    if quoted := _DOUBLE_QUOTED.fullmatch(value):
        return re.sub(r'\\(["\\])', r"\1", quoted[1])
    if quoted := _SINGLE_QUOTED.fullmatch(value):
        return quoted[1].replace("''", "'")
    return value
