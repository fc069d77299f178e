"""Set and remove frontmatter fields by splices: every other character stays."""

import json
import re
from collections.abc import Mapping

from memclean.model.errors import Refused
from memclean.text.frontmatter.header import Field, Header, read_header
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice, spliced

_BARE = lazy_regex(r"[^\W\d_](?:[^:#]++|:(?=\S)|(?<! )#)*+(?<! )|\d{4}-\d\d-\d\d")
_NOT_TEXT = frozenset({"yes", "no", "on", "off", "true", "false", "null"})
_UNPRINTABLE = lazy_regex("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_COMMENT = lazy_regex(r"[ \t]#[ \t]")


def quoted(value: str) -> str:
    """A double-quoted YAML string."""
    written = json.dumps(value, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", written)


def scalar(value: str) -> str:
    """`value` as YAML, quoted only if it must be. A YYYY-MM-DD date stays bare."""
    is_bare = value.isprintable() and _BARE.fullmatch(value) and value.lower() not in _NOT_TEXT
    return value if is_bare else quoted(value)


def with_fields(source: str, values: Mapping[str, str], under: str | None = None) -> str:
    """Set each lower-case key where it stands, or else add it at the top level or `under` a key.

    A text without frontmatter gets some. Pass a document's source, never its masked text.
    """
    for key, value in values.items():
        header = read_header(source)
        if header is None:
            source = f"---\n---\n{source}"
            header = Header((), 4, 4, 8)
        field = header.field(key)
        edit = (
            _changed(source, field, value) if field else _added(source, header, key, value, under)
        )
        source = spliced(source, [edit])
    return source


def without_field(source: str, field: Field) -> str:
    return spliced(source, [removal(source, field)])


def removal(source: str, field: Field) -> Splice:
    """Takes out a field that has no fields under it."""
    if not field.is_inline:
        return Splice(field.start, source.index("\n", field.end) + 1)
    if comma := re.compile(r"\s*,\s*").match(source, field.end):
        return Splice(field.start, comma.end())
    return Splice(len(source[: field.start].rstrip().removesuffix(",")), field.end)


def rewritten(source: str, field: Field, written: str) -> Splice:
    """Puts `written`, which is YAML already, in place of a field's value."""
    gap = " " if source[field.value_start - 1] == ":" else ""
    return Splice(field.value_start, field.end, gap + written)


def _changed(source: str, field: Field, value: str) -> Splice:
    if field.is_inline:
        return rewritten(source, field, _inline(value))
    comment = _COMMENT.search(source, field.value_start - 1, field.end)
    if comment and source[field.value_start] not in "\"'|>":
        end = field.value_start + len(source[field.value_start : comment.start()].rstrip())
        gap = " " if end > comment.start() else ""
        return Splice(field.value_start, end, scalar(value) + gap)
    return rewritten(source, field, scalar(value))


def _added(source: str, header: Header, key: str, value: str, under: str | None) -> Splice:
    tops = [field for field in header.fields if field.parent is None]
    indent = indent_of(source, tops[0]) if tops else ""
    line = f"{key}: {scalar(value)}\n"
    parent = next((field for field in tops if field.key == under), None)
    if under is None:
        return Splice(at := _place_for(key, tops, header), at, indent + line)
    if parent is None:
        return Splice(header.end, header.end, f"{indent}{under}:\n{indent}  {line}")
    children = [field for field in header.fields if field.parent == under]
    if parent.value.startswith("{"):
        at = children[-1].end if children else parent.value_start + 1
        return Splice(at, at, f"{', ' if children else ''}{key}: {_inline(value)}")
    if parent.value and not parent.value.startswith("#"):
        raise Refused(f"{under} holds a value, so {key} cannot go under it")
    at = source.index("\n", (children or [parent])[-1].end) + 1
    return Splice(at, at, (indent_of(source, children[0]) if children else indent + "  ") + line)


def _place_for(key: str, tops: list[Field], header: Header) -> int:
    """The name comes first, then the description; `metadata:` stays last."""
    if key in ("name", "description"):
        later = (field for field in tops if key == "name" or field.key.lower() != "name")
    else:
        later = (field for field in tops if field.key == "metadata")
    return next((field.start for field in later), header.end)


def _inline(value: str) -> str:
    return quoted(value) if re.search(r"[,?\[\]{}]", value) else scalar(value)


def indent_of(source: str, field: Field) -> str:
    lead = source[field.start : field.value_start]
    return lead[: len(lead) - len(lead.lstrip())]
