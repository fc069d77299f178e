"""content-near-limit: a file that will soon be cut."""

from collections.abc import Iterator

from memclean.layouts.plain.facts import host_in
from memclean.layouts.plain.sizes import fills
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import counted

_NEAR = 0.9


def _check(store: Store) -> Iterator[Finding]:
    # Hermes keeps its files full on purpose, and makes room itself.
    for document, size, limit in fills(store) if host_in(store).cuts_middle else ():
        if limit * _NEAR <= size <= limit:
            message = f"Only {counted(limit - size, 'character')} left of {limit:,}."
            yield CONTENT_NEAR_LIMIT.finding(document.path, message)


CONTENT_NEAR_LIMIT = Rule(
    name="content-near-limit",
    severity=Severity.WARNING,
    heading="Near the size limit",
    finds="A file that OpenClaw loads at start, at 90% of its size limit or more.",
    why="Past the limit OpenClaw drops the middle of the file.",
    repair="`edit` the file: cut what is stale, or move detail to a page under memory/.",
    check=_check,
)
