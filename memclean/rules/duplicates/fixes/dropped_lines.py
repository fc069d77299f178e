"""List what a merge leaves out."""

import re

from memclean.rules.duplicates.fixes.note_parts import STEP
from memclean.rules.duplicates.fixes.sections import statements_in
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex

Dropped = tuple[str, int, str]
"""A file, a line's number and its masked text."""

_TARGET = lazy_regex(r"\]\([^)]*\)|\[\[[^\]|]*|[\w./-]{1,200}\.md")
_REWRITTEN = lazy_regex(rf"^\d{{1,9}}[.)] |{STEP}|(?<=\]\()[^):]{{0,200}}/", re.IGNORECASE)


def dropped_lines(result: str, *documents: Document) -> list[Dropped]:
    """Each line, frontmatter included, that has a sentence which `result` lacks.

    The first document is the one that `result` replaces.
    """
    lines = result.split("\n")
    kept = {*map(_spaced, lines), "", "---", *_sentences(lines)}
    # Only what the merge wrote anew can stand for a sentence that it renumbered or moved.
    old = _sentences(documents[0].source.split("\n"))
    carried = set(map(_as_carried, kept - old - {""}))
    return [
        (document.path, number, shown.strip())
        for document in documents
        for number, line, shown in _lines(document)
        if _spaced(line) not in kept
        and not all(_as_carried(text) in carried for text in _sentences([line]) - kept)
    ]


def dropped_entries(result: str, index: Document) -> list[Dropped]:
    """Each line of an index that `result` lacks, unless it only points elsewhere now."""
    before, after = set(index.source.split("\n")), set(result.split("\n"))
    retargeted = {_TARGET.sub("", line) for line in after - before}
    return [
        (index.path, number, shown.strip())
        for number, line, shown in _lines(index)
        if line.strip() and line not in after and _TARGET.sub("", line) not in retargeted
    ]


def _sentences(lines: list[str]) -> set[str]:
    return {_spaced(part.text) for line in lines for part in statements_in(line)}


def _as_carried(sentence: str) -> str:
    """Leave out what a merge adjusts: numbers of steps, folders of links, an opening capital."""
    text = _REWRITTEN.sub("", sentence).lstrip("*_")
    return text[:1].lower() + text[1:]


def _lines(document: Document) -> list[tuple[int, str, str]]:
    pairs = zip(document.source.split("\n"), document.text.split("\n"), strict=True)
    return [(number, line, shown) for number, (line, shown) in enumerate(pairs, 1)]


def _spaced(line: str) -> str:
    return " ".join(line.split())
