"""Judge every likely pair of a store's notes, once for all the pair rules."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from memclean.model.pace import give_way
from memclean.rules.pairs.census import Boilerplate, Weights
from memclean.rules.pairs.comparison import Comparison
from memclean.rules.pairs.judge import Kind, Pair, judge
from memclean.rules.pairs.profile import Profile, profile_of
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.dates.written import find_dates
from memclean.text.similarity.shortlist import shortlist

# Just over 1, for rounding.
_SAFE_MARGIN = 1.000001
# Pairs nearer than this are soon judged again, so what was worked out for them is kept.
_WIDE_MARGIN = 1.25

_Key = tuple[Profile, Profile, frozenset[int]]


class _Judged(NamedTuple):
    """What the last audit learned of its pairs."""

    weights: Weights
    comparisons: dict[_Key, Comparison]
    margins: dict[_Key, float]


def pairs_of(store: Store) -> list[Pair]:
    return store.derived(_survey)


def _survey(store: Store) -> list[Pair]:
    notes, pairs = store.carried.get(_survey, ([], []))
    if notes != store.memories:
        pairs = related_pairs(store.memories, store.carried)
        store.carried[_survey] = (store.memories, pairs)
    return list(pairs)


def related_pairs(notes: Sequence[Document], carried: dict[object, Any]) -> list[Pair]:
    """The most similar first."""
    twins: dict[bytes, list[Profile]] = defaultdict(list)
    for profile in map(profile_of, notes):
        if profile.fingerprint and not _is_daily_log(profile.document):
            twins[profile.fingerprint].append(profile)
    profiles = [first for first, *_ in twins.values()]
    likely, frequencies = shortlist([profile.terms for profile in profiles])
    weights = Weights(frequencies, len(profiles))
    # Taken out while in use, so that an audit that fails or runs beside this one cannot skew it.
    boilerplate: Boilerplate = carried.pop(Boilerplate, None) or Boilerplate()
    boilerplate.count(profiles)
    earlier: _Judged = carried.get(_Judged) or _Judged(weights, {}, {})
    drift = weights.drift_from(earlier.weights) if earlier.margins else 1
    judged = _Judged(weights, {}, {})
    pairs = [
        Pair(Kind.SAME, 1.0, Comparison(first, twin, frozenset()))
        for first, *others in twins.values()
        for twin in others
    ]
    for a, b in likely:
        give_way()
        key = (profiles[a], profiles[b], boilerplate.shared_by(profiles[a], profiles[b]))
        if (margin := earlier.margins.get(key, 0) / drift) > _SAFE_MARGIN:
            judged.margins[key] = margin
            continue
        comparison = earlier.comparisons.get(key) or Comparison(*key)
        verdict = judge(comparison, weights)
        if isinstance(verdict, Pair):
            pairs.append(verdict)
        elif verdict.margin > _WIDE_MARGIN:
            judged.margins[key] = verdict.margin
            continue
        judged.comparisons[key] = comparison
    carried.update({Boilerplate: boilerplate, _Judged: judged})
    return sorted(pairs, key=lambda pair: (pair.kind is not Kind.SAME, -pair.rank))


def _is_daily_log(note: Document) -> bool:
    if not note.stem[:1].isdigit():
        return False
    return any((day.start, day.end) == (0, len(note.stem)) for day in find_dates(note.stem))
