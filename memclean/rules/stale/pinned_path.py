"""A file cited by line number."""

import re
from collections.abc import Iterator
from itertools import islice

from memclean.language.mention import MOST_MENTIONS, Mention
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, every
from memclean.rules.stale.by_passage import (
    by_passage,
    offer_archive_note,
    offer_entry_edits,
)
from memclean.rules.stale.clues import distinct_words, quotes
from memclean.rules.stale.records import is_record
from memclean.store.document import Document
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.cited_paths import SOURCE_EXTENSION
from memclean.text.wording import counted

# A list of extensions, since db.prod:5432 has the same shape as main.go:54.
_EXTENSION = rf"(?:{SOURCE_EXTENSION}|\.(?:html?|txt|json|ya?ml|toml|xml|ini|cfg|conf))"
_PIN = lazy_regex(rf"{_EXTENSION}(?::L?|#L|`?,? \(?(?:at |on )?(?:lines? ~?|L))\d+(?:[-–]L?\d+)?\b")
_LINE_FIRST = lazy_regex(
    rf"ine(?<=\b[Ll]ine)s? \d+(?:[-–]\d+)? (?:of|in) `?[\w./-]{{1,200}}{_EXTENSION}\b`?"
)
_STEM = lazy_regex(r"[\w./\\@:~-]{1,200}")
# A name that stands for any file. In a folder, file.ts or bar.ts may well be a real one.
_PLACEHOLDER = lazy_regex(
    r"(?i:(?<![a-z\d])(?:x{3,}|y{3,}|z{3,}|foo(?:bar)?)(?![a-z\d])|\bpath/to/)|Xxx|(?<=[a-z])XXX"
    r"|(?i:(?:^|[ `])(?:bar|baz|xx|xyz|example|(?:my|some|your)?[-_]?file(?:[-_]?name)?)\.\w)"
)


def check(document: Document, store: Store) -> Iterator[Finding]:
    for _, pins in by_passage(store, document, document.derived(_pins)):
        if all(is_record(document, pin) for pin in pins):
            continue
        words = distinct_words(pins)
        more = f" and {counted(len(words) - 1, 'more line')}" if words[1:] else ""
        yield PINNED_PATH.finding(
            document.path,
            f"Pins {re.sub('[`(]', '', words[0])}{more}.",
            line=document.line_at(pins[0].start),
            evidence=quotes(document, pins),
        )


def _pins(document: Document) -> list[Mention]:
    text = document.text
    spans = [(m.start() - 1, m.end()) for m in islice(_LINE_FIRST.finditer(text), MOST_MENTIONS)]
    for pin in islice(_PIN.finditer(text), MOST_MENTIONS):
        stem = _STEM.match(text[max(0, pin.start() - 200) : pin.start()][::-1])
        if stem and "//:" not in stem[0]:
            spans.append((pin.start() - stem.end(), pin.end()))
    if not spans:
        return []
    # A fenced block quotes a stack trace or a compiler.
    shown = document.without_blocks
    real = (span for span in sorted(spans) if not _PLACEHOLDER.search(text[slice(*span)]))
    return [Mention(text, start, end) for start, end in real if shown[start] != " "]


PINNED_PATH = Rule(
    name="pinned-path",
    severity=Severity.INFO,
    heading="Files cited by line number",
    finds='A file cited with a line number: `app.py:123`, `app.py#L123`, "line 123 of app.py". '
    "Ports, URLs, placeholders, fenced code and dated records are left alone.",
    why="The next edit to that file moves the line, and nothing updates the note.",
    repair="Name the function or the section instead, or archive a note that only locates code.",
    check=every(check, *INDEX_ROLES, *MEMORY_ROLES),
    planners=(offer_archive_note, offer_entry_edits),
)
