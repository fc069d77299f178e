"""content-overflow: a file that is longer than its agent allows."""

from collections.abc import Iterator

from memclean.agents.agent import Agent, Cut, agent_in
from memclean.layouts.plain.sizes import Fill, fills
from memclean.model.finding import Clue, Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store
from memclean.text.wording import clipped

_MOST_HEADINGS = 10


def _check(store: Store) -> Iterator[Finding]:
    agent = agent_in(store)
    files = list(fills(store))
    yield from _over_in_total(agent, files)
    for path, message, line, related in agent.overflows(store):
        yield CONTENT_OVERFLOW.finding(path, message, line=line, key="total", related=related)
    for fill in files:
        if fill.size <= fill.limit:
            continue
        over = f"{fill.size:,} {agent.unit}s, over {agent.name}'s limit of {fill.limit:,}"
        if cut := agent.cut(fill.document.path):
            # Nothing can be done about a read-only store here, so it must not fail every run.
            yield _cut_in_the_middle(fill, cut, over, Severity.WARNING if agent.read_only else None)
        else:
            message = f"{over}: nothing more can be added."
            yield CONTENT_OVERFLOW.finding(fill.document.path, message, Severity.WARNING)


def _over_in_total(agent: Agent, files: list[Fill]) -> Iterator[Finding]:
    loaded = {fill.document.path: min(fill.size, fill.limit) for fill in files}
    total = sum(loaded.values())
    if agent.total_limit and total > agent.total_limit:
        largest, *others = paths = sorted(loaded, key=lambda path: -loaded[path])
        yield CONTENT_OVERFLOW.finding(
            largest,
            f"The start-up files have {total:,} characters in all, "
            f"over {agent.name}'s limit of {agent.total_limit:,}.",
            key="total",
            related=tuple(others),
            evidence=tuple(Clue(f"{loaded[path]:,} characters", path) for path in paths),
        )


def _cut_in_the_middle(fill: Fill, cut: Cut, over: str, severity: Severity | None) -> Finding:
    document = fill.document
    scale = len(document.text.rstrip()) / fill.size
    start = int(fill.limit * cut.head * scale)
    end = int((fill.size - fill.limit * cut.tail) * scale)
    first, last = document.line_at(start), document.line_at(end)
    lost = [heading for heading in document.headings if start <= heading.start < end]
    clues = (
        Clue(
            clipped(heading.title, 100),
            "cut out",
            document.path,
            document.line_at(heading.start),
        )
        for heading in lost[:_MOST_HEADINGS]
    )
    message = f"{over}: about lines {first} to {last} {cut.fate}."
    return CONTENT_OVERFLOW.finding(
        document.path, message, severity, line=first, evidence=tuple(clues)
    )


CONTENT_OVERFLOW = Rule(
    name="content-overflow",
    severity=Severity.CRITICAL,
    heading="Over the size limit",
    finds="More than its agent allows: OpenClaw's start-up files, alone or together, Hermes's two "
    "files, Codex's summary, Copilot's user memory, or the notes in Qwen Code's index.",
    why="OpenClaw and Codex drop the middle of the file, Copilot the last lines and Qwen Code the "
    "oldest notes. Hermes loads it all but refuses to add to it. For Hermes and Codex it is a "
    "warning.",
    repair="`edit` or `archive` what is stale. In OpenClaw, detail can move to a page under "
    "memory/, where search finds it. Codex must be asked to shorten its summary.",
    check=_check,
)
