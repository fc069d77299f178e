"""Cut Markdown into sentences, and pair those of two texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from memclean.model.cached import cached_property
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.terms import Terms, terms_of
from memclean.text.wording import clipped

_MOST_SENTENCES = 300
_LONGEST_PARAGRAPH = 4_000
_LONGEST_QUOTE = 400
_FENCE = "```"
_WRAPPED_LINE = 60
_OPENS_BLOCK = lazy_pattern(r"(?:[-*+]|\d{1,3}[.)]|#{1,6})\s+|(?=\*\*|\|)|>\s*")
_FULL_STOP = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?][*_\"')]*+(?=\s)"
_SENTENCE = lazy_pattern(
    rf"\S(?:[^.!?。！？]++|(?!{_FULL_STOP})[.!?])*+(?:{_FULL_STOP}|[。！？]|$)"
)
_SECTION = lazy_pattern(
    r"[*#\s]*+(why|how to apply|reason|context|background)\b[^:*\n]{0,40}+[:*.\s]*", re.I
)


class Sentence(Struct, frozen=True, eq=False, dict=True):
    text: str
    line: int
    is_reason: bool = False
    """It tells why, or what once happened, and not what holds."""
    is_heading: bool = False
    is_code: bool = False

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.text)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.text.split())


def sentences_of(text: str, first_line: int = 1, most: int = _MOST_SENTENCES) -> list[Sentence]:
    """Those at the start of a very long text. Fenced code gives one for each line."""
    sentences: list[Sentence] = []
    is_reason = False
    for line, opening, paragraph in _paragraphs(text, first_line):
        is_heading = opening.startswith("#")
        section = _SECTION.match(paragraph)
        if section and (is_heading or ":" in section[0] or "*" in section[0]):
            is_reason = section[1].lower() != "how to apply"
            paragraph = paragraph[section.end() :]
        elif is_heading or paragraph.startswith("**"):
            is_reason = False
        for match in _SENTENCE.finditer(paragraph, 0, _LONGEST_PARAGRAPH):
            at = line + paragraph.count("\n", 0, match.start())
            said = match[0].replace("\n", " ")
            sentences.append(Sentence(said, at, is_reason, is_heading, opening == _FENCE))
        if len(sentences) >= most:
            break
    return sentences[:most]


def _paragraphs(text: str, first_line: int) -> Iterator[tuple[int, str, str]]:
    """The first line's number, its list, heading or fence mark, and the unwrapped text."""
    start, opening = first_line, ""
    lines: list[str] = []
    in_fence = False
    for number, line in enumerate(map(str.strip, text.split("\n")), first_line):
        if line.startswith((_FENCE, "~~~")):
            in_fence, line = not in_fence, ""
        mark = None if in_fence else _OPENS_BLOCK.match(line)
        wraps = lines and line and (line[0].islower() or len(lines[-1]) >= _WRAPPED_LINE)
        if wraps and not (mark or in_fence or opening.startswith("#")):
            lines.append(line)
            continue
        if lines:
            yield start, opening, "\n".join(lines)
        start, opening = number, mark[0] if mark else ""
        lines = [line[len(opening) :]] if line else []
        opening = _FENCE if in_fence else opening
    if lines:
        yield start, opening, "\n".join(lines)


def quoted(sentence: Sentence) -> str:
    return clipped(sentence.text, _LONGEST_QUOTE)


def dice(left: Terms, right: Terms) -> float:
    """The share of their terms that two sets have in common."""
    return 2 * len(left & right) / (len(left) + len(right) or 1)


def matches(
    left: Sequence[Sentence], right: Sequence[Sentence], least: float
) -> list[tuple[Sentence, Sentence]]:
    """Every pair at least this alike, the closest first."""
    holders: dict[int, list[int]] = defaultdict(list)
    for at, sentence in enumerate(right):
        for term in sentence.terms:
            holders[term].append(at)
    sizes = [len(sentence.terms) for sentence in right]
    scored = []
    for a in left:
        size = len(a.terms)
        found = [at for term in a.terms if term in holders for at in holders[term]]
        # With n terms in common, two sentences are at most 2n / (size + n) alike.
        if 2 * len(found) + 1 < least * (size + len(found)):
            continue
        counts = Counter(found).items()
        close = [(at, score) for at, n in counts if (score := 2 * n / (size + sizes[at])) >= least]
        scored += [(score, a, right[at]) for at, score in sorted(close)]
    return [(a, b) for _, a, b in sorted(scored, key=lambda match: -match[0])]


def coverage(part: Sequence[Sentence], whole: Sequence[Sentence]) -> float:
    """The share of `part` that `whole` says, each sentence in one place and not scattered."""
    places = [a.terms | b.terms for a, b in pairwise([*whole, *whole[-1:]])]
    said = [sentence.terms for sentence in part if not sentence.is_heading]
    found = sum(max(map(len, map(terms.intersection, places)), default=0) for terms in said)
    return found / (sum(map(len, said)) or 1)
