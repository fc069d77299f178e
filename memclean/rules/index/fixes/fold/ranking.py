"""Which units have the best priority to stay in the index."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from enum import Enum

from memclean.language.dates.written import find_dates
from memclean.rules.index.fixes.fold.units import Unit
from memclean.store.age import age_of
from memclean.store.index_load import Size, comfortable_size
from memclean.store.links.graph import graph_of
from memclean.store.status import is_finished, retirement_of
from memclean.store.store import Role, Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.lazy_regex import lazy_regex

_SHORT_FACT = 300
_FEW_FACTS = 20


def _marker(words: str) -> re.Pattern[str]:
    """The word as a label of a heading: before a date, "by" or "work", or set off on its own."""
    return lazy_regex(
        rf"\b(?:{words})(?=,? (?:on )?\d{{4}}-| by | work\b| projects\b)"
        rf"|(?:^|[(\[*:,—–✅]) ?(?:recently )?(?:{words})(?= ?[)\]*:(]|$)",
        re.IGNORECASE,
    )


_RETIRED = _marker("superseded|obsolete|retired")
_FINISHED = _marker("done|shipped|merged|completed?|closed|finished|resolved|landed|archived?")
_LIVE = lazy_regex(
    r"\b(?:in[ -](?:progress|flight)|wip|todo|paused|blocked (?:on|by)|awaiting|outstanding"
    r"|still (?:open|pending)|next steps?|(?:current|active|open) "
    r"(?:work|projects?|focus|status|tasks?|questions?|issues|items))\b",
    re.IGNORECASE,
)


class Priority(Enum):
    """The best first. The value is the reason that a person is shown."""

    PINNED = "pinned"
    POINTER = "leads to a second-level index"
    FEEDBACK = "feedback"
    USER = "about the user"
    LIVE = "live work"
    NEWEST = "the newest section"
    FACT = "a standing fact"
    ENTRY = "ranked by its date"
    DETAIL = "a detail"
    FINISHED = "finished work"
    RETIRED = "retired"
    PROSE = "long text"


SPENT = (Priority.FINISHED, Priority.RETIRED)
"""These leave even where there is room, as long text does."""


def priorities_of(store: Store, units: list[Unit]) -> dict[Unit, Priority]:
    priorities = {unit: _priority(store, unit) for unit in units}
    facts = [unit for unit in units if priorities[unit] is Priority.FACT and not unit.story]
    # A few facts among the entries are the index's own words; hundreds are content.
    if len(facts) > _FEW_FACTS:
        priorities |= dict.fromkeys(facts, Priority.DETAIL)
    plain = (Priority.FACT, Priority.ENTRY, Priority.DETAIL)
    return priorities | {
        u: Priority.NEWEST for u in _newest(store, units) if priorities[u] in plain
    }


def ranked(store: Store, priorities: Mapping[Unit, Priority]) -> Iterator[Unit]:
    """The units by priority, and within one the most recent first."""
    for priority in Priority:
        units = (unit for unit in priorities if priorities[unit] is priority)
        yield from sorted(units, key=lambda unit: _recency(store, unit), reverse=True)


def _priority(store: Store, unit: Unit) -> Priority:
    if store.settings.pins and _is_pinned(store, unit):
        return Priority.PINNED
    if unit.is_prose:
        return Priority.PROSE
    # Moving a pointer would bury its notes a level deeper.
    if any(store.role(target) is Role.SUBINDEX for target in unit.targets):
        return Priority.POINTER
    # A section that only mentions a note does not share that note's fate.
    notes = unit.targets if any(entry.listed for entry in unit.entries) else []
    if (notes and all(retirement_of(store, note) for note in notes)) or _is_marked(unit, _RETIRED):
        return Priority.RETIRED
    types = {target.type or target.stem.partition("_")[0] for target in unit.targets}
    if "feedback" in types or "user" in types:
        return Priority.FEEDBACK if "feedback" in types else Priority.USER
    if _LIVE.search(unit.label if unit.story else unit.first.text):
        return Priority.LIVE
    if (notes and all(map(is_finished, notes))) or _is_marked(unit, _FINISHED):
        return Priority.FINISHED
    if _is_marked(unit, _LIVE) or any(_LIVE.search(note.field("description")) for note in notes):
        return Priority.LIVE
    if unit.story:
        return Priority.ENTRY if _heading_days(store, unit) else Priority.FACT
    if unit.targets:
        return Priority.ENTRY
    return (
        Priority.FACT
        if unit.size.units <= _SHORT_FACT and not unit.first.listed
        else Priority.DETAIL
    )


def _is_marked(unit: Unit, marker: re.Pattern[str]) -> bool:
    return any(map(marker.search, unit.headings))


def _is_pinned(store: Store, unit: Unit) -> bool:
    links = [link for entry in unit.entries for link in entry.listed or entry.pointers[:1]]
    return not store.settings.pins.isdisjoint(graph_of(store).landings(unit.first.document, links))


def _newest(store: Store, units: list[Unit]) -> list[Unit]:
    """The sections with the latest date in a heading; else the last, since agents append."""
    days = {unit: max(found) for unit in units if (found := _heading_days(store, unit))}
    if latest := max(days.values(), default=None):
        return [unit for unit in days if days[unit] == latest]
    headings = units[-1].headings if units else []
    if not headings or headings[0].lower().startswith(NOTE_TYPES):
        return []
    last = [unit for unit in units if unit.headings == headings]
    # A section that would take half of the index is a list, and its entries have their own dates.
    twice = Size(*(2 * sum(costs) for costs in zip(*(unit.size for unit in last), strict=True)))
    return last if twice.fits(comfortable_size(store.settings)) else []


def _recency(store: Store, unit: Unit) -> tuple[date, int]:
    """A sort key for how recent a unit is. On a tie the later line wins, since agents append."""
    ages = [age_of(store, target) for target in unit.targets]
    known = [dated for age in ages for dated in (age.changed, age.written) if dated]
    days = _heading_days(store, unit) if unit.story else []
    days = days or [dated.when.date() for dated in known if dated.certain]
    if unit.story and not days:
        # A section with no date in its heading holds standing facts, the essential ones first.
        return date.max, -unit.first.block.start
    days = days or _days_in(store, unit.first.text) or _heading_days(store, unit)
    days = days or [dated.when.date() for dated in known]
    return max(days, default=date.min), unit.first.block.start


def _heading_days(store: Store, unit: Unit) -> list[date]:
    """The dates of the nearest heading that has any."""
    return next(filter(None, (_days_in(store, heading) for heading in unit.headings)), [])


def _days_in(store: Store, text: str) -> list[date]:
    days = (found.readings[0] for found in find_dates(text))
    return [day for day in days if day <= store.now.date()]
