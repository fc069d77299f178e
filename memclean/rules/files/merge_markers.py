"""Conflict markers that a merge left behind."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.files.text_files import MOST_CLUES, clue_at, is_live_text
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.merge_conflicts import Conflict, conflicts
from memclean.text.wording import counted

_ABOUT_CONFLICTS = lazy_regex(r"conflict|marker|\bmerge|rebase|\bdiff\b|example|SEARCH", re.I)
_INTRODUCTION = 400


def check(document: Document, store: Store) -> Iterator[Finding]:
    found = conflicts(document.text) if is_live_text(document, store) else []
    found = [conflict for conflict in found if not _is_illustration(document, conflict)]
    if not found:
        return
    is_whole = any(conflict.is_whole for conflict in found)
    what = "unresolved merge conflict" if is_whole else "leftover conflict marker"
    yield MERGE_MARKERS.finding(
        document.path,
        f"Holds {counted(len(found), what)}.",
        line=document.line_at(found[0].start),
        evidence=tuple(clue_at(document, conflict.start) for conflict in found[:MOST_CLUES]),
    )


def _is_illustration(document: Document, conflict: Conflict) -> bool:
    """Whether conflict markers in a code block are only an example.

    A merge can strike inside a code block too, so the block must be, or be about, markers.
    """
    spans = document.code_spans
    position = bisect_right(spans, conflict.start, key=lambda span: span.start) - 1
    if position < 0 or (block := spans[position]).kind != "fence" or block.end < conflict.end:
        return False
    text = document.text
    fills_block = text.count("\n", max(block.start, conflict.start - 200), conflict.start) == 1
    fills_block = fills_block and block.end - conflict.end <= len("\n````")
    start = max(0, block.start - _INTRODUCTION)
    return fills_block or bool(_ABOUT_CONFLICTS.search(text, start, block.start + 40))


MERGE_MARKERS = Rule(
    name="merge-markers",
    severity=Severity.WARNING,
    heading="Unresolved merge conflicts",
    finds="Conflict markers from git. A code block that only illustrates them is left alone.",
    why="The agent reads both sides of the conflict as fact, and cannot tell which one holds.",
    repair="Edit the file: keep the side that is true, and remove the markers.",
    check=each(check),
)
