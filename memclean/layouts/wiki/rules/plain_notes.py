"""Keep the notes layout's rules and repairs to the plain notes that share a wiki's folder."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from memclean.edits.offer import Offer, Planner
from memclean.layouts.wiki.pages import pages_of
from memclean.model.finding import Finding
from memclean.rules.duplicates import DUPLICATE_RULES
from memclean.rules.index.index_missing import INDEX_MISSING
from memclean.rules.rule import Rule
from memclean.rules.stale import STALE_RULES
from memclean.store.store import Store

_IDLE_WITHOUT_NOTES = (INDEX_MISSING, *DUPLICATE_RULES, *STALE_RULES)


def on_plain_notes(rule: Rule) -> Rule:
    """Return the rule without its findings that are only about pages."""

    def check(store: Store) -> Iterable[Finding]:
        pages = pages_of(store).keys()
        if rule in _IDLE_WITHOUT_NOTES and all(note.path in pages for note in store.notes):
            return ()
        return (finding for finding in rule.check(store) if not pages >= set(finding.sides))

    return repairing_plain_notes(replace(rule, check=check))


def repairing_plain_notes(rule: Rule) -> Rule:
    """Return the rule with its repairs kept off the pages, which have their own."""
    return replace(rule, planners=tuple(map(_sparing_pages, rule.planners)))


@cache
def _sparing_pages(planner: Planner) -> Planner:
    """Hide pages from a planner. Cached, so that rules which share one still share a batch."""

    def plan(store: Store, findings: Sequence[Finding]) -> Iterable[Offer]:
        pages = pages_of(store)
        some = [finding for finding in findings if pages.keys().isdisjoint(finding.sides)]
        return planner(store, some) if some else ()

    return plan
