"""Where a sentence ends, and where a clause does. Every reader of prose splits by these."""

import re
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, HASHES

_UNSPACED_STOPS = "。！？।؟۔"
SENTENCE_END = lazy_regex(
    rf"[.!?{_UNSPACED_STOPS}](?:(?<=[{_UNSPACED_STOPS}])"
    r"""|(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)[*_"'”)]*+(?!\S))"""
)
"""A full stop, with the quotes, brackets and emphasis that close after it."""
BLOCK_START = lazy_regex(rf"{BULLET.pattern}|{HASHES.pattern}|[ \t]*+(?:>[ \t]*+|(?=\|))")
"""The mark of an item, a heading, a quote or a row: no sentence runs on into such a line."""
PART_END = lazy_regex(r";(?!\S)|[；—]|(?<=\s)(?:–|--?)(?=\s)")
"""A semicolon or a dash: what follows could be a sentence of its own."""
CLAUSE_END = lazy_regex(rf"{PART_END.pattern}|[,:](?!\S)|[，：]")
"""That, a comma or a colon."""

# A full stop after a short word may end an abbreviation.
_SURE_STOP = lazy_regex(rf"(?:(?<=[^\W_]{{5}})|(?<=[\d)`가-힣]))[.!?] |[{_UNSPACED_STOPS}]")
_BRACKETS = ("()", "[]", "“”", "«»", "「」", "（）")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The span of each sentence of a paragraph, without the white space around it."""
    start = 0
    for end in (*(stop.end() for stop in SENTENCE_END.finditer(text)), len(text)):
        if sentence := text[start:end].lstrip():
            yield end - len(sentence), end - len(sentence) + len(sentence.rstrip())
        start = end


def split_sentences(text: str) -> list[str]:
    """The sentences of a paragraph."""
    return [text[start:end] for start, end in sentence_spans(text)]


def split_clauses(sentence: str, ends: re.Pattern[str] = CLAUSE_END) -> list[str]:
    """The clauses of a sentence, without the marks between them."""
    return [clause.strip() for clause in ends.split(sentence)]


def safe_cuts(line: str, longest: int) -> Iterator[int]:
    """The sentence ends, up to `longest`, at which a line can be cut and still say the same.

    A repair writes what it cuts, so any end that is in doubt is passed over.
    """
    for stop in SENTENCE_END.finditer(line, 0, longest + 1):
        before, after = line[: stop.end()], line[stop.end() :].lstrip()[:1]
        goes_on = stop[0].isascii() and (after.islower() or after.isdigit())
        is_sure = _SURE_STOP.match(line, stop.start()) and not goes_on
        if is_sure and len(before) <= longest and is_closed(before):
            yield stop.end()


def is_closed(text: str) -> bool:
    """Whether the text leaves no bracket, quote or inline code open."""
    is_open = any(text.count(left) > text.count(right) for left, right in map(tuple, _BRACKETS))
    return not is_open and text.count("`") % 2 == text.count('"') % 2 == 0
