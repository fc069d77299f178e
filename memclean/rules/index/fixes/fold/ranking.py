"""Which units have the best claim to stay in the index."""

from collections.abc import Iterator, Mapping
from datetime import date
from enum import IntEnum, auto

from memclean.language.dates.written import find_dates
from memclean.rules.index.fixes.fold.units import Unit
from memclean.store.age import age_of
from memclean.store.links.graph import graph_of
from memclean.store.store import Role, Store

_SHORT_FACT = 300
_FEW_FACTS = 20


class Claim(IntEnum):
    PINNED = auto()
    POINTER = auto()
    """To a second-level index: moving it would bury its notes a level deeper."""
    FEEDBACK = auto()
    USER = auto()
    INLINE_FACT = auto()
    ENTRY = auto()
    DETAIL = auto()
    PROSE = auto()


def claims_of(store: Store, units: list[Unit]) -> dict[Unit, Claim]:
    claims = [_claim(store, unit) for unit in units]
    # A few facts among the entries are the index's own words; hundreds are content.
    if claims.count(Claim.INLINE_FACT) > _FEW_FACTS:
        claims = [Claim.DETAIL if claim is Claim.INLINE_FACT else claim for claim in claims]
    return dict(zip(units, claims, strict=True))


def ranked(store: Store, claims: Mapping[Unit, Claim]) -> Iterator[Unit]:
    """The best claim first, and within one claim the most recent. Dates are read on demand."""
    for claim in Claim:
        units = (unit for unit in claims if claims[unit] is claim)
        yield from sorted(units, key=lambda unit: _recency(store, unit), reverse=True)


def _claim(store: Store, unit: Unit) -> Claim:
    if store.settings.pins and _is_pinned(store, unit):
        return Claim.PINNED
    if unit.is_prose:
        return Claim.PROSE
    if any(store.role(target) is Role.SUBINDEX for target in unit.targets):
        return Claim.POINTER
    types = {target.type or target.stem.partition("_")[0] for target in unit.targets}
    if "feedback" in types or "user" in types:
        return Claim.FEEDBACK if "feedback" in types else Claim.USER
    if unit.targets:
        return Claim.ENTRY
    is_short = unit.size.units <= _SHORT_FACT and not unit.story and not unit.first.listed
    return Claim.INLINE_FACT if is_short else Claim.DETAIL


def _is_pinned(store: Store, unit: Unit) -> bool:
    links = [link for entry in unit.entries for link in entry.listed or entry.pointers[:1]]
    return not store.settings.pins.isdisjoint(graph_of(store).landings(unit.first.document, links))


def _recency(store: Store, unit: Unit) -> tuple[date, int]:
    """On a tie the later line wins, since agents append."""
    ages = [age_of(store, target) for target in unit.targets]
    known = [dated for age in ages for dated in (age.changed, age.written) if dated]
    days = [dated.when.date() for dated in known if dated.certain]
    days = days or _days_in(store, unit.label if unit.story else unit.first.text)
    days = days or [dated.when.date() for dated in known]
    if unit.story and not days:
        # A section with no date in its heading holds standing facts, the essential ones first.
        return date.max, -unit.first.block.start
    return max(days, default=date.min), unit.first.block.start


def _days_in(store: Store, text: str) -> list[date]:
    days = (found.readings[0] for found in find_dates(text))
    return [day for day in days if day <= store.now.date()]
