"""Where a sentence ends, and where a clause does. Every reader of prose splits by these."""

import re
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, FENCES, HASHES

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
# A shorter line was ended on purpose, unless it breaks off in the middle of a phrase.
_NARROWEST_WRAP = 60
_MID_PHRASE = (",", " a", " an", " the", " and", " or", " of", " to", " as", " from", " with")
_LABEL = lazy_regex(r"\*\*[^*]++(?:(?<=:)\*\*|\*\*:)|[A-Z][\w ]{0,30}+:(?!\S)")
_ENDS_STATEMENT = lazy_regex(rf"[.!?:{_UNSPACED_STOPS}][*_`\"'”)]*+\Z")


def runs_on(above: str, line: str) -> bool:
    """Whether a line of prose goes on from the one above, which was wrapped. Both are stripped."""
    if not (above and line) or above.startswith(("#", "|", *FENCES)):
        return False
    if line[0].islower():
        return True
    if len(above) + 1 + len(line.partition(" ")[0]) < _NARROWEST_WRAP and not above.endswith(
        _MID_PHRASE
    ):
        return False
    is_lead_in = line.startswith("**") and _ENDS_STATEMENT.search(above[-9:])
    return not (
        is_lead_in or BLOCK_START.match(line) or _LABEL.match(line) or line.startswith(FENCES)
    )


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
