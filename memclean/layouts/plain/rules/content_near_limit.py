"""content-near-limit: a file that will soon be cut."""

from collections.abc import Iterator

from memclean.agents.agent import agent_in
from memclean.layouts.plain.sizes import fills
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import counted

_NEAR = 0.9


def _check(store: Store) -> Iterator[Finding]:
    agent = agent_in(store)
    # Hermes, which cuts nothing, and Codex keep their files full on purpose.
    for document, size, limit in () if agent.read_only else fills(store):
        if agent.cut(document.path) and limit * _NEAR <= size <= limit:
            message = f"Only {counted(limit - size, agent.unit)} left of {limit:,}."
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
