"""A section or a project log that has outgrown its ceiling."""

from collections import Counter
from collections.abc import Iterator

from memclean.layouts.schema.fixes.log import Flag
from memclean.layouts.schema.page_types import kind_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.sections import section_named
from memclean.store.store import Role, Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET

_CEILINGS = {
    "interactions": 30,
    "workstreams": 8,
    "blockers": 5,
    "decisions": 5,
    "actions": 12,
    "milestones": 7,
    "entries": 1_000,
}
_LABEL = lazy_regex(r"#|\*\*|__|\w[\w ]{0,40}+:\s*+$")
_LIST_NAME = lazy_regex(r"\b(workstream|blocker|decision|action|milestone)s?\b")


def check(page: Document, _store: Store) -> Iterator[Finding[Flag]]:
    for what, count, start in _counts(page):
        if count > _CEILINGS[what]:
            facts = f"{count:,} {what}, ceiling {_CEILINGS[what]:,}"
            yield OVER_CEILING.finding(
                page.path, f"Has {facts}.", line=page.line_at(start), key=what
            ).carrying(Flag(f"over its ceiling, for consolidation ({facts})"))


def _counts(page: Document) -> Iterator[tuple[str, int, int]]:
    kind = kind_of(page.path)
    if kind == "people" and (section := section_named(page, "Recent Interactions")):
        lines = page.prose[section.start : section.end].split("\n")
        yield "interactions", sum(map(_is_outer_bullet, lines)), section.start
    elif kind == "projects" and page.name.lower() == "log.md":
        yield "entries", sum(heading.level == 2 for heading in page.headings), 0
    elif kind == "projects" and (section := section_named(page, "Current State")):
        for what, count in _list_lengths(page.prose[section.start : section.end]).items():
            yield what, count, section.start


def _list_lengths(state: str) -> Counter[str]:
    """Count bullets by the subheading or label above them."""
    lengths: Counter[str] = Counter()
    name = None
    for line in state.lower().split("\n"):
        if _LABEL.match(line):
            name = _LIST_NAME.search(line.partition(":")[0])
        elif name and _is_outer_bullet(line):
            lengths[name[1] + "s"] += 1
    return lengths


def _is_outer_bullet(line: str) -> bool:
    return bool(BULLET.match(line)) and not line.startswith(("  ", "\t"))


OVER_CEILING = Rule(
    name="over-ceiling",
    severity=Severity.WARNING,
    heading="Sections over their ceiling",
    finds="More than 30 Recent Interactions on a people page; more than 8 workstreams, 5 blockers, "
    "5 decisions, 12 actions or 7 milestones in a project's Current State; more than 1,000 "
    "entries in a project's log.",
    why="The agent reads these pages whole, and what matters now drowns in what is over.",
    repair="`log-review` reports it for the consolidation job. memclean does not compact.",
    check=each(check, Role.PAGE, Role.LOG),
)
