"""Take quoted sentences out of a passage, and leave the rest as it was written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from memclean.language.splitting import BLOCK_START, is_closed, sentence_spans
from memclean.language.terms import terms_of
from memclean.model.finding import Clue
from memclean.rules.duplicates.fixes.echoes import echoes, is_another_fact
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import FENCES
from memclean.text.splice import Splice, spliced

Span = tuple[int, int]

_PARAGRAPH_END = lazy_regex(r"\n[ \t\r]*+\n")
_SEMICOLON = lazy_regex(r";\s++|；")


def without(
    document: Document, passage: Span, quotes: Sequence[Clue], spared: Sequence[Clue]
) -> str:
    """The passage's source less each statement that a quote touches, unless a spared one does."""
    start, end = passage
    splices = _cuts_in(document, passage, quotes, spared)
    shifted = (s._replace(start=s.start - start, end=s.end - start) for s in splices)
    return spliced(document.source[start:end], shifted).rstrip()


def spans_that_go(
    document: Document, passage: Span, quotes: Sequence[Clue], spared: Sequence[Clue]
) -> list[Span]:
    """Where the words stand that `without` takes out."""
    return _removed(_cuts_in(document, passage, quotes, spared))


def words_that_go(text: str, places: list[Span], quotes: Sequence[Clue]) -> str:
    """The words that `text_without` takes out."""
    return words_at(text, _removed(_cuts(text, (0, len(text)), places, [], quotes)))


def words_at(text: str, spans: Sequence[Span]) -> str:
    """These spans on one line, with an ellipsis for what stays between them."""
    pieces = (" ".join(text[start:end].split()).strip(";； ") for start, end in spans)
    return " … ".join(filter(None, pieces))


def statement_after(text: str, at: int) -> str:
    """The statement that follows this offset, in its paragraph or the next."""
    rest = _PARAGRAPH_END.split(text[at:].lstrip(".。;； \t\r\n"), 1)[0]
    return words_at(rest, statements_in(rest)[:1])


def _removed(splices: Iterable[Splice]) -> list[Span]:
    spans: list[Span] = []
    for start, end in sorted((s.start, s.end) for s in splices if not s.text):
        spans.append((spans.pop()[0] if spans and spans[-1][1] >= start else start, end))
    return spans


def _cuts_in(
    document: Document, passage: Span, quotes: Sequence[Clue], spared: Sequence[Clue]
) -> Iterator[Splice]:
    goes = [_place(document, passage, quote) for quote in quotes]
    lines = range(document.line_at(passage[0]), document.line_at(passage[1]) + 1)
    here = (quote for quote in spared if quote.path == document.path and quote.line in lines)
    stays = [_place(document, passage, quote) for quote in here]
    return _cuts(document.text, passage, goes, stays, quotes)


def text_without(text: str, places: list[Span], quotes: Sequence[Clue]) -> str:
    """A description or a hook less the statements at these places."""
    return spliced(text, _cuts(text, (0, len(text)), places, [], quotes)).rstrip()


def statements_in(text: str) -> list[Span]:
    """Its sentences, each divided at its semicolons."""
    sentences = (s for block in _blocks(text, (0, len(text))) for s in _sentences(text, block))
    return [statement for sentence in sentences for statement in _statements(text, sentence)]


def _cuts(
    text: str, passage: Span, goes: list[Span], stays: list[Span], quotes: Sequence[Clue]
) -> Iterator[Splice]:
    for block in _blocks(text, passage):
        sentences = list(_sentences(text, block))
        kept = []
        for sentence in sentences:
            if not _touches(sentence, goes):
                kept.append(sentence)
                continue
            statements = _statements(text, sentence)
            facts = [
                one
                for one in statements
                if _touches(one, stays)
                or (not _touches(one, goes) and is_another_fact(text[slice(*one)], quotes))
            ]
            if facts:
                kept.append(sentence)
                yield from _keeping(facts, statements)
                yield from _capital(text, sentence[0], facts[0][0])
        if kept == sentences[:1] != sentences and not _touches(kept[0], [*goes, *stays]):
            # A bold lead-in on the same subject goes with all that it led in.
            first = text[slice(*kept[0])]
            if first.startswith("**") and first.endswith("**") and echoes(first, quotes):
                kept = []
        yield from _keeping(kept, sentences) if kept else [Splice(*block)]


def _keeping(kept: list[Span], spans: list[Span]) -> Iterator[Splice]:
    """The gap before a span goes with the last ones, and the gap after with the others."""
    yield from (Splice(s[0], to[0]) for s, to in pairwise(spans) if s < kept[-1] and s not in kept)
    if kept[-1] != spans[-1]:
        yield Splice(kept[-1][1], spans[-1][1])


def _capital(text: str, old: int, new: int) -> Iterator[Splice]:
    """For the word that now opens a sentence, unless it could be a name, such as pnpm."""
    word = text[new : new + 20].partition(" ")[0]
    if old != new and text[old].isupper() and word.isalpha() and not terms_of(word):
        yield Splice(new, new + 1, word[0].upper())


def _statements(text: str, sentence: Span) -> list[Span]:
    """The parts of a sentence between its semicolons. Its full stop belongs to none."""
    start, end = sentence
    said = text[start:end]
    if said.startswith("|") or any(fence in said for fence in FENCES):
        return [sentence]
    statements = []
    for mark in _SEMICOLON.finditer(text, start, end):
        before = text[start : mark.start()]
        if is_closed(before) and before.count("**") % 2 == 0:
            statements.append((start, mark.start()))
            start = mark.end()
    return [*statements, (start, end - said.endswith((".", "。")))]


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
