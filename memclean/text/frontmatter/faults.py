"""What a YAML parser refuses or silently loses in frontmatter, and the splices that mend it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.text.frontmatter.edits import indent_of, quoted, removal, rewritten, scalar
from memclean.text.frontmatter.fences import misfenced
from memclean.text.frontmatter.header import FREE_TEXT_KEYS, Field, Header, read_header
from memclean.text.frontmatter.strict_yaml import BadYaml, load
from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets import masked
from memclean.text.splice import Splice, spliced

_CUT = lazy_regex(r"(?:^|\s)#\S")
# In a sentence, only a hash that is set off by two spaces starts a comment on purpose.
_SENTENCE_CUT = lazy_regex(r"(?:^|\s)#\S|(?:^|\S )# |^&\S++ ")
_KEY_LINE = lazy_regex(r"\n[ \t]*+(?:[a-z_]\w*+:\s|- |\n|[<=>|]{7})")
_SIMPLE_LIST = lazy_regex(r"\[([^\[\]{}\"'\n]*+)\]")
_ANCHOR = lazy_regex(r"&([\w-]++)")
_MOST_ROUNDS = 4


class Fault(NamedTuple):
    """Something in a header that YAML refuses or loses."""

    kind: str
    """fence, limit, syntax, cut or duplicate."""
    message: str
    """A sentence that holds no secret."""
    offset: int
    mend: tuple[Splice, ...] = ()
    """Empty if it takes a person."""


def header_faults(source: str, header: Header | None = None) -> list[Fault]:
    """The faults of a text's frontmatter, in order. Giving its `header` saves reading it."""
    header = header or read_header(source)
    if fence := misfenced(source, header):
        return [Fault("fence", f"The frontmatter {fence.reason}.", fence.offset, fence.mend)]
    if header is None:
        return []
    faults = list(_badly_spaced(source, header))
    if bad := header.refusal:
        offset = min(header.start + bad.offset, header.end - 1)
        whole = Fault(
            "limit" if bad.is_limit else "syntax", f"The frontmatter {bad.reason}.", offset
        )
        if bad.is_limit:
            return [whole]
        faults = [*faults, *_unreadable_fields(source, header)] or [whole]
    faults += [*_cut_fields(source, header), *_duplicates(source, header)]
    # A line gets one fault at a time, so that no two splices overlap.
    by_line = {fault.offset: fault for fault in reversed(faults)}
    return [by_line[offset] for offset in sorted(by_line)]


def mended(source: str) -> str:
    """The text with every fault mended that needs no person."""
    for _ in range(_MOST_ROUNDS):
        splices = [splice for fault in header_faults(source) for splice in fault.mend]
        if not splices:
            break
        source = spliced(source, splices)
    return source


def _badly_spaced(source: str, header: Header) -> Iterator[Fault]:
    for field in _own_lines(header):
        indent = indent_of(source, field)
        if "\t" in indent:
            spaces = Splice(field.start, field.start + len(indent), indent.replace("\t", "  "))
            yield Fault("syntax", f"{_name(field)} is indented with a tab.", field.start, (spaces,))
        elif source[field.value_start - 1] == ":" and source[field.value_start] != "\n":
            space = Splice(field.value_start, field.value_start, " ")
            message = f"{_name(field)} has no space after its colon."
            yield Fault("syntax", message, field.start, (space,))


def _unreadable_fields(source: str, header: Header) -> Iterator[Fault]:
    anchors = set(_ANCHOR.findall(source, header.start, header.end))
    for field in _own_lines(header):
        written = _written(source, field)
        is_alias = written.startswith("*") and written[1:] in anchors
        if not is_alias and not _loads(source[field.start : field.end]):
            message = f"YAML cannot read {_name(field)}: {_cause(written)}."
            yield Fault("syntax", message, field.start, _quoting(source, field))


def _cut_fields(source: str, header: Header) -> Iterator[Fault]:
    for field in _own_lines(header):
        written = _written(source, field)
        if "#" not in written and "&" not in written:
            continue
        cut = (_SENTENCE_CUT if field.key in FREE_TEXT_KEYS else _CUT).search(written)
        if cut and not written.lstrip().startswith(("'", '"', "|", ">", "[", "{", "- ")):
            lost = "its first word" if cut[0][0] == "&" else 'everything from its "#"'
            message = f"{_name(field)} is not quoted, so YAML drops {lost}."
            yield Fault("cut", message, field.start, _quoting(source, field))


def _duplicates(source: str, header: Header) -> Iterator[Fault]:
    first: dict[tuple[str | None, str], Field] = {}
    parents = {field.parent for field in header.fields}
    for field in header.fields:
        earlier = first.setdefault((field.parent, field.key), field)
        if earlier is not field:
            adds_nothing = field.value in ("", earlier.value) and field.key not in parents
            mend = (removal(source, field),) if adds_nothing and not field.is_inline else ()
            message = f"{_name(field)} is set twice; YAML keeps only the last."
            yield Fault("duplicate", message, field.start, mend)


def _own_lines(header: Header) -> list[Field]:
    return [field for field in header.fields if not field.is_inline]


def _written(source: str, field: Field) -> str:
    return source[field.value_start : field.end]


def _name(field: Field) -> str:
    return masked(field.key)[:40]


def _loads(lines: str) -> bool:
    try:
        return load(lines) is not None
    except BadYaml:
        return False


def _cause(written: str) -> str:
    if written.startswith(("'", '"')):
        return "it starts with a quote but is not one quoted string"
    if written.startswith(tuple("`@%*&!|>[]{},?-")):
        return f"it starts with {written[0]} and is not quoted"
    if re.search(r":(?:\s|$)", written):
        return 'it holds ": " and is not quoted'
    return "it is not quoted"


def _quoting(source: str, field: Field) -> tuple[Splice, ...]:
    """The splice that quotes a value, unless that would swallow keys or make text of a list."""
    written = _written(source, field)
    if _KEY_LINE.search(written) or field.key == "metadata":
        return ()
    if field.key in FREE_TEXT_KEYS or not written.startswith(("[", "{")) or written[:2] == "[[":
        return (rewritten(source, field, quoted(field.value)),)
    if items := _SIMPLE_LIST.fullmatch(written):
        parts = [item.strip() for item in items[1].split(",") if item.strip()]
        listed = ", ".join(quoted(part) if "?" in part else scalar(part) for part in parts)
        return (rewritten(source, field, f"[{listed}]"),)
    return ()
