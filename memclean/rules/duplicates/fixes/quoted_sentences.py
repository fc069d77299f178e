"""Take quoted sentences out of a passage, and leave the rest as it was written."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from memclean.language.splitting import BLOCK_START, is_closed, sentence_spans
from memclean.model.finding import Clue
from memclean.rules.duplicates.fixes.echoes import echoes
from memclean.store.document import Document
from memclean.text.markdown.blocks import FENCES
from memclean.text.splice import Splice, spliced

Span = tuple[int, int]


def without(
    document: Document, passage: Span, quotes: Sequence[Clue], spared: Sequence[Clue]
) -> str:
    """The passage's source less each sentence that a quote touches, unless a spared one does."""
    start, end = passage
    goes = [_place(document, passage, quote) for quote in quotes]
    lines = range(document.line_at(start), document.line_at(end) + 1)
    here = (quote for quote in spared if quote.path == document.path and quote.line in lines)
    stays = [_place(document, passage, quote) for quote in here]
    cuts: list[Span] = []
    for block in _blocks(document.text, passage):
        sentences = list(_sentences(document.text, block))
        kept = [s for s in sentences if _touches(s, stays) or not _touches(s, goes)]
        if kept == sentences[:1] != sentences and not _touches(kept[0], stays):
            # A bold lead-in on the same subject goes with all that it led in.
            first = document.text[slice(*kept[0])]
            if first.startswith("**") and first.endswith("**") and echoes(first, quotes):
                kept = []
        if not kept:
            cuts.append(block)
            continue
        # The space before a sentence goes with the last ones, and the space after with the others.
        cuts += ((s[0], to[0]) for s, to in pairwise(sentences) if s < kept[-1] and s not in kept)
        cuts.append((kept[-1][1], sentences[-1][1]))
    splices = [Splice(left - start, right - start) for left, right in cuts if left < right]
    return spliced(document.source[start:end], splices).rstrip()


def last_line_of(document: Document, quote: Clue) -> int:
    """The line on which a quote ends."""
    _, end = _place(document, (0, len(document.text)), quote)
    return document.line_at(end)


def _place(document: Document, passage: Span, quote: Clue) -> Span:
    """Where the quote touches the passage; its whole line, if it is not spelt as in the file."""
    line = quote.line or 1
    start = document.line_starts[line - 1]
    words = re.compile(r"\s+".join(map(re.escape, quote.text.split())))
    line_end = start + len(document.lines[line - 1])
    places = (found.span() for found in words.finditer(document.text, start))
    touching = (place for place in places if place[0] <= line_end and _touches(place, [passage]))
    return next(touching, (start, line_end))


def _blocks(text: str, passage: Span) -> Iterator[Span]:
    """Each paragraph, item or row of the passage, with its line end. Code is never cut up."""
    start, end = passage
    if not any(fence in text[start:end] for fence in FENCES):
        for at in (at + 1 for at in range(start, end) if text[at] == "\n"):
            if BLOCK_START.match(text, at):
                yield start, at
                start = at
    yield start, end


def _sentences(text: str, block: Span) -> Iterator[Span]:
    """The block's sentences. Those inside one bracket, quote or emphasis count as one."""
    mark = BLOCK_START.match(text, block[0])
    offset = mark.end() if mark else block[0]
    said = text[offset : block[1]].rstrip()
    is_whole = said.startswith("|") or any(fence in said for fence in FENCES)
    first = None
    for start, end in [(0, len(said))] if is_whole else sentence_spans(said):
        first = start if first is None else first
        if end == len(said) or (is_closed(said[first:end]) and said.count("**", 0, end) % 2 == 0):
            yield offset + first, offset + end
            first = None


def _touches(sentence: Span, places: list[Span]) -> bool:
    return any(start < sentence[1] and sentence[0] < end for start, end in places)
