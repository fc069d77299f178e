"""content-overflow: a file that is longer than its agent allows."""

from collections.abc import Iterator

from memclean.layouts.plain.facts import host_in
from memclean.layouts.plain.sizes import Fill, fills
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped

_HEAD_SHARE = 0.75
_TAIL_SHARE = 0.24
_MOST_HEADINGS = 10


def _check(store: Store) -> Iterator[Finding]:
    host = host_in(store)
    for fill in fills(store):
        if fill.size <= fill.limit:
            continue
        over = f"{fill.size:,} characters, over {host.name}'s limit of {fill.limit:,}"
        if host.cuts_middle:
            yield _cut_in_the_middle(fill, over)
        else:
            message = f"{over}: nothing more can be added."
            yield CONTENT_OVERFLOW.finding(fill.document.path, message, Severity.WARNING)


def _cut_in_the_middle(fill: Fill, over: str) -> Finding:
    document = fill.document
    scale = len(document.text.rstrip()) / fill.size
    start = int(fill.limit * _HEAD_SHARE * scale)
    end = int((fill.size - fill.limit * _TAIL_SHARE) * scale)
    first, last = document.line_at(start), document.line_at(end)
    cut = [heading for heading in document.headings if start <= heading.start < end]
    clues = (
        Clue(
            clipped(heading.title, 100),
            "never loads",
            document.path,
            document.line_at(heading.start),
        )
        for heading in cut[:_MOST_HEADINGS]
    )
    message = f"{over}: about lines {first} to {last} never load."
    return CONTENT_OVERFLOW.finding(document.path, message, line=first, evidence=tuple(clues))


CONTENT_OVERFLOW = Rule(
    name="content-overflow",
    severity=Severity.CRITICAL,
    heading="Over the size limit",
    finds="A file that is longer than its agent allows: OpenClaw's MEMORY.md and the other files "
    "that it loads at start, or Hermes's MEMORY.md and USER.md.",
    why="OpenClaw drops the middle of the file. Hermes loads it all but refuses to add to it, "
    "which is a warning.",
    repair="`edit` the file: cut what is stale. In OpenClaw, detail can move to a page under "
    "memory/, where search finds it.",
    check=_check,
)
