"""Cut a note's body into sections, passages and statements, losing no character between them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memclean.language.similarity.words import Words, words_of
from memclean.language.splitting import SENTENCE_END
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import FENCES, LIST_MARK

_ITEM = rf"{LIST_MARK}[ \t]"
_FENCE = r"^[ \t]*+(?P<fence>```+|~~~+)[^\n]*+(?s:.*?)(?:\n[ \t]*+(?P=fence)[^\n]*+|\Z)"
_WHOLE = lazy_regex(rf"{_FENCE}|<!--(?s:.*?)(?:-->|\Z)|`[^`\n]++`", re.MULTILINE)
# "Why" needs a mark before a remark, as "Why not a queue?" is another question.
_NAMED = r"(?:how to apply\b[^\n]{0,200}?|why(?:[ \xa0]*+(?:[(:—–]|- )[^\n]{0,200}?|\.)?)"
_LABEL = lazy_regex(
    rf"^(?:(?P<mark>\*\*|__|\*|_)(?P<bold>{_NAMED})(?P=mark)"
    r"(?:[ \xa0]?[:：]|[ \xa0][—–-](?=\s)|(?<=[:：.][*_])|(?<=[:：.][*_]{2})|(?=[ \t]*+$))"
    r"|(?P<bare>why|how to apply)(?:[ \xa0]?[:：]|(?=[ \t]*+$))"
    r"|(?P<level>#{1,6})[ \t]++(?P<title>[^\n]++))",
    re.MULTILINE | re.IGNORECASE,
)
_TITLE = lazy_regex(
    r"(?P<name>how to apply\b|why(?=[ \xa0]*+(?:[(:：—–]|- |\.?$)))[\s:：.,—–-]*+(?P<remark>.*)",
    re.IGNORECASE,
)
_BLANK_LINES = lazy_regex(r"\n(?:[ \t]*+\n)++")
_BLOCK_GAP = lazy_regex(rf"\n\s*+(?={_ITEM}|[|>]|\*\*|\0)|\n[ \t]*+\n\s*+|(?<=[。！？\0])\n\s*+")
# After a number a full stop may mark an item, and before a small letter an abbreviation.
_SENTENCE_GAP = lazy_regex(r"(?<=[.!?])(?<!\d\.)\s++(?![a-z])")
_OPENS_ITEM = lazy_regex(_ITEM)
_SHORT_LINE = 60


class Statement(NamedTuple):
    """A sentence, a table row or a block of code, with the white space before it."""

    gap: str
    text: str

    @property
    def words(self) -> Words:
        """What it says, without a list's marker. Code counts character by character."""
        if self.text.startswith(FENCES):
            return (self.text,)
        marker = _OPENS_ITEM.match(self.text)
        return words_of(self.text[marker.end() if marker else 0 :]) or (self.text,)

    @property
    def depth(self) -> float:
        """Its indentation. One that continues a line lies deeper than any."""
        return len(self.gap.rpartition("\n")[2]) if "\n" in self.gap else float("inf")


class BodySection(NamedTuple):
    """What stands under a heading or a **Why** or **How to apply** label, or before them all."""

    name: str
    """In lower case; empty for the opening, with or without a title."""
    label: str
    """The heading or label as written, with the white space after it."""
    passages: list[str]
    """Paragraphs, whole lists with their lead-ins, tables and blocks of code."""
    remark: str = ""
    """What a Why or How to apply label says besides its name, as in "How to apply on a laptop"."""

    @property
    def is_headed(self) -> bool:
        return bool(self.name) and self.label.startswith("#")

    @property
    def text(self) -> str:
        return (self.label + "\n\n".join(self.passages)).rstrip()


def sections_in(body: str) -> list[BodySection]:
    """The opening, then each section in order."""
    body = body.strip("\n").rstrip()
    found = list(_LABEL.finditer(_without_code(body)))
    ends = [*(label.start() for label in found[1:]), len(body)]
    # A bold line with a remark and nothing under it is itself the passage.
    labels = [
        label
        for label, end in zip(found, ends, strict=False)
        if label["level"] or body[label.end() : end].strip() or not _named(label, body)[1]
    ]
    starts = [0, *(label.start() for label in labels)]
    sections = [BodySection("", "", _passages(body[: starts[1]] if labels else body))]
    for label, end in zip(labels, [*starts[2:], len(body)], strict=False):
        content = body[label.end() : end]
        opening = len(content) - len(content.lstrip())
        if "\n" in content[:opening]:
            opening = content.rindex("\n", 0, opening) + 1
        written = body[label.start() : label.end() + opening]
        name, remark = _named(label, body)
        section = BodySection(name, written, _passages(content[opening:]), remark)
        if label["level"] == "#" and label.start() == 0:
            sections[0] = section._replace(name="", remark="")
        else:
            sections.append(section)
    return sections


def _named(label: re.Match[str], text: str) -> tuple[str, str]:
    """The name of a label's section, and its remark."""
    group = next(name for name in ("bold", "bare", "title") if label[name])
    title = text[label.start(group) : label.end(group)]
    if usual := _TITLE.fullmatch(title.strip("*_ \t")):
        remark = usual["remark"].rstrip(":： \xa0")
        is_bracketed = remark.startswith("(") and remark.find(")") == len(remark) - 1
        return usual["name"].lower(), remark[1:-1] if is_bracketed else remark
    return " ".join(words_of(title)) or title, ""


def asides_start(passages: Sequence[str]) -> int:
    """Where a section turns to other matters: at a later paragraph that opens in bold.

    Text added after such a paragraph would read as part of it.
    """
    later = (at for at, text in enumerate(passages) if at and text.startswith(("**", "__")))
    return next(later, len(passages))


def statements_in(passage: str) -> list[Statement]:
    """The statements of a passage. A **Why** or **How to apply** label before them is left out."""
    label = _LABEL.match(passage)
    is_plain = label and not label["level"] and not _named(label, passage)[1]
    if label and is_plain and passage[label.end() :].strip():
        passage = passage[label.end() :]
    statements, gap, at = [], "\n", len(passage) - len(passage.lstrip())
    for start, end in [*_gaps(passage), (len(passage), len(passage))]:
        if start > at:
            statements.append(Statement(gap, passage[at:start]))
        gap, at = passage[start:end], max(at, end)
    return statements


def _gaps(passage: str) -> Iterator[tuple[int, int]]:
    plain = _without_code(passage)
    spaces = (_SENTENCE_GAP.match(plain, stop.end()) for stop in SENTENCE_END.finditer(plain))
    gaps = dict(gap.span() for gap in (*_BLOCK_GAP.finditer(plain), *spaces) if gap)
    # A short line before a capital was not wrapped: it is an item of a list without markers.
    for found in re.finditer(rf"^[^\n]{{1,{_SHORT_LINE}}}(\n)(?=[^\sa-z])", plain, re.MULTILINE):
        gaps.setdefault(found.start(1), found.end(1))
    return iter(sorted(gaps.items()))


def _passages(content: str) -> list[str]:
    content = content.rstrip()
    plain = _without_code(content)
    passages, start = [], 0
    for blank in _BLANK_LINES.finditer(plain):
        before, after = plain[start : blank.start()], blank.end()
        is_led_in = before.rstrip("* ").endswith((":", "："))
        is_one_list = _OPENS_ITEM.match(plain, after) and re.search(f"(?m)^{_ITEM}", before)
        if not (is_led_in or is_one_list or content[after] in " \t"):
            passages.append(content[start : blank.start()])
            start = after
    return [passage for passage in (*passages, content[start:]) if passage.strip()]


def _without_code(text: str) -> str:
    """The same length, with blocks of code and comments as NUL, and inline code as letters."""

    def hidden(found: re.Match[str]) -> str:
        code = found[0].lstrip()
        is_inline = code.startswith("`") and not found["fence"]
        return found[0][: -len(code)] + ("X" if is_inline else "\0") * len(code)

    return _WHOLE.sub(hidden, text)
