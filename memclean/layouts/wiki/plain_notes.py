"""Let the notes layout judge the plain notes that share a wiki's folder."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from memclean.edits.offer import Offer, Planner
from memclean.layouts.notes.layout import NOTES
from memclean.layouts.wiki.pages import pages_of
from memclean.model.finding import Finding
from memclean.rules.duplicates import PAIR_RULES
from memclean.rules.files import FILE_RULES
from memclean.rules.index.broken_link import BROKEN_LINK
from memclean.rules.index.index_missing import INDEX_MISSING
from memclean.rules.rule import Rule
from memclean.rules.stale import STALE_RULES
from memclean.rules.strays import STRAY_FILE
from memclean.store.store import Store

_FOR_ANY_FILE = (*FILE_RULES, STRAY_FILE)
_IDLE_WITHOUT_NOTES = (INDEX_MISSING, *PAIR_RULES, *STALE_RULES)


def with_notes_rules(page_rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """All rules of a wiki folder. Where two share a name, one rule runs both checks."""
    rules = {rule.name: rule for rule in (*_FOR_ANY_FILE, *page_rules)}
    for rule in NOTES.rules:
        if rule not in _FOR_ANY_FILE:
            rules[rule.name] = _joined(rules.get(rule.name), rule)
    return tuple(rules.values())


def _joined(for_pages: Rule | None, for_notes: Rule) -> Rule:
    def check(store: Store) -> Iterator[Finding]:
        if for_pages:
            yield from for_pages.check(store)
        yield from _on_plain_notes(store, for_notes)

    planners = tuple(map(_sparing_pages, for_notes.planners))
    if for_pages is None:
        return replace(for_notes, check=check, planners=planners)
    finds = f"{for_pages.finds} In a plain note: {for_notes.finds[0].lower()}{for_notes.finds[1:]}"
    return replace(for_pages, finds=finds, check=check, planners=planners)


def _on_plain_notes(store: Store, rule: Rule) -> Iterable[Finding]:
    pages = pages_of(store)
    if rule in _IDLE_WITHOUT_NOTES and all(note.path in pages for note in store.notes):
        return []
    if rule is BROKEN_LINK:
        return rule.check(store)
    return (finding for finding in rule.check(store) if not _is_about_pages(store, finding))


def _is_about_pages(store: Store, finding: Finding) -> bool:
    return all(path in pages_of(store) for path in finding.sides)


@cache
def _sparing_pages(planner: Planner) -> Planner:
    """Cached, so that rules which share a planner still share one batch."""

    def plan(store: Store, findings: Sequence[Finding]) -> Iterable[Offer]:
        pages = pages_of(store)
        some = [finding for finding in findings if pages.keys().isdisjoint(finding.sides)]
        return planner(store, some) if some else ()

    return plan
