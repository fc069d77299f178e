"""content-overflow: a file that is longer than its agent allows."""

from collections.abc import Iterator

from memclean.layouts.plain.facts import host_in
from memclean.layouts.plain.host import Host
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
    files = list(fills(store))
    yield from _over_in_total(host, files)
    for fill in files:
        if fill.size <= fill.limit:
            continue
        over = f"{fill.size:,} characters, over {host.name}'s limit of {fill.limit:,}"
        if host.cuts_middle:
            yield _cut_in_the_middle(fill, over)
        else:
            message = f"{over}: nothing more can be added."
            yield CONTENT_OVERFLOW.finding(fill.document.path, message, Severity.WARNING)


def _over_in_total(host: Host, files: list[Fill]) -> Iterator[Finding]:
    loaded = {fill.document.path: min(fill.size, fill.limit) for fill in files}
    total = sum(loaded.values())
    if host.total_limit and total > host.total_limit:
        largest, *others = paths = sorted(loaded, key=lambda path: -loaded[path])
        yield CONTENT_OVERFLOW.finding(
            largest,
            f"The start-up files have {total:,} characters in all, "
            f"over {host.name}'s limit of {host.total_limit:,}.",
            key="total",
            related=tuple(others),
            evidence=tuple(Clue(f"{loaded[path]:,} characters", path) for path in paths),
        )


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
    "that it loads at start, alone or together, or Hermes's MEMORY.md and USER.md.",
    why="OpenClaw drops the middle of the file. Hermes loads it all but refuses to add to it, "
    "which is a warning.",
    repair="`edit` the file: cut what is stale. In OpenClaw, detail can move to a page under "
    "memory/, where search finds it.",
    check=_check,
)
