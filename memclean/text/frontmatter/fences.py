"""Find frontmatter that no parser sees, because of where or how it is fenced."""

import re
from typing import NamedTuple

from memclean.text.frontmatter.header import Field, Header, read_header
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice

_BLANK = r"[ \t\ufeff\u200b]"
_ABOVE = lazy_regex(rf"(?:{_BLANK}*+(?:#.*+|<!--(?s:.*?)-->[ \t]*+)?\n){{0,20}}+")
_FENCE = lazy_regex(rf"{_BLANK}*+(?:-{{2,}}+|[–—]++-*+|\.\.\.)[ \t]*+(?:\n|\Z)")
_LINE = r"(?:[a-z_][\w.-]*+:(?![/\\]).*+|[ \t]++\S.*+)(?:\n|\Z)"
_LIST = r"[a-z_][\w.-]*+:[ \t]*+\n(?:- .*+\n)++"
_FIELD_LINES = lazy_regex(rf"(?=[a-z_])(?:{_LIST}|(?![ \t]++---){_LINE})++")
_TELLING_KEY = lazy_regex(r"^(?:name|description|type|metadata):", re.MULTILINE)
_HEADER_KEYS = frozenset({"name", "title", "description", "type", "metadata"})
_GAP = lazy_regex(r"[\s\ufeff\u200b]*+")
_BODY_LINE = lazy_regex(r"^(?:[A-Z*`>|\[]|[^\x00-\x7f])(?![\w.-]*+:)", re.MULTILINE)


class Misfenced(NamedTuple):
    """Frontmatter that no parser sees, and how to mend it."""

    reason: str
    """Completes "The frontmatter …"."""
    offset: int
    mend: tuple[Splice, ...]


def misfenced(source: str, header: Header | None) -> Misfenced | None:
    """What is wrong with the fences, or None if they are right or there is no frontmatter.

    `header` is what `read_header` finds in `source`.
    """
    if header and (stacked := _stacked(source, header)):
        return stacked
    above = match.end() if (match := _ABOVE.match(source)) else 0
    opening = _FENCE.match(source, above)
    lines = _FIELD_LINES.match(source, opening.end() if opening else above)
    if not lines:
        return None
    closing = _FENCE.match(source, lines.end())
    header = read_header(source[above:]) if above else header
    is_closed = header is not None and not _holds_body(source, lines.end(), above + header.end)
    if is_closed and not above:
        return None
    evidence = len(_TELLING_KEY.findall(lines[0])) + bool(opening) + bool(closing or is_closed)
    if evidence < 2 and not (opening and not above):
        return None
    if header and is_closed:
        end, body_start = above + header.end, above + header.body_start
    else:
        end, body_start = lines.end(), (closing or lines).end()
    moved = source[:above].lstrip(" \t\n\ufeff\u200b")
    closed = "" if source[end - 1] == "\n" else "\n"
    mend = (Splice(0, lines.start(), "---\n"), Splice(end, body_start, f"{closed}---\n{moved}"))
    if above:
        return Misfenced("does not start on line 1, so it is not read", above, mend)
    if opening and opening[0].rstrip() == "---":
        return Misfenced("has no closing ---", end - 1, mend)
    return Misfenced("has no opening ---", 0, mend)


def _stacked(source: str, first: Header) -> Misfenced | None:
    """A second header right below the first, as a tool leaves it that overlooked the real one."""
    gap = _GAP.match(source, first.body_start)
    at = gap.end() if gap else first.body_start
    second = read_header(source[at:]) if source.startswith("---", at) else None
    lines = second and _FIELD_LINES.match(source, at + second.start, at + second.end)
    if not second or not lines or _holds_body(source, lines.end(), at + second.end):
        return None
    keys = [{field.key for field in h.fields if not field.parent} for h in (first, second)]
    if not keys[1] & (keys[0] | _HEADER_KEYS):
        return None
    twice = {field: own for field in first.fields if (own := _namesake(field, second))}
    # Joined, one mapping would hide the other's keys.
    can_join = not keys[0] & keys[1] & {field.parent for field in first.fields} and not any(
        # Only a stub gives way. Between two whole headers, a person must choose.
        field.parent or (field.value != own.value and first.value("description"))
        for field, own in twice.items()
    )
    mend = [_retired(source, field, own) for field, own in twice.items()]
    mend.append(Splice(first.end, at + second.start))
    reason = "is followed by a second one, which is not read"
    return Misfenced(reason, at, tuple(mend) if can_join else ())


def _namesake(field: Field, header: Header) -> Field | None:
    is_read = field.parent in (None, "metadata")
    return header.field(field.key.lower()) if is_read else None


def _retired(source: str, field: Field, successor: Field) -> Splice:
    """Takes out a field that is set again. A value that would be lost stays, as a comment."""
    end = source.index("\n", field.end) + 1
    lines = source[field.start : end].splitlines(keepends=True)
    is_lost = field.value not in ("", successor.value)
    return Splice(field.start, end, "".join(f"# {line}" for line in lines if is_lost))


def _holds_body(source: str, start: int, end: int) -> bool:
    """Whether the supposed closing fence is only a rule further down in the note."""
    if _FENCE.match(source, start, end):
        return True
    return source.startswith("\n", start) and bool(_BODY_LINE.search(source, start, end))
