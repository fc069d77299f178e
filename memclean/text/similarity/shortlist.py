"""Pick the pairs of texts that are worth comparing, in time near-linear in their number.

Each text is looked up, in an inverted index, by its rarest terms that another text has too.
"""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np

    Numbers = np.typing.NDArray[np.signedinteger]

# Up to here, comparing every pair costs less than importing numpy.
_FEW_TEXTS = 24
_LOOKUPS = 120_000
_FEWEST_KEYS, _MOST_KEYS = 12, 128
# A common term leads only to this many texts that stand nearest in the list.
_WINDOW = 48
_COMPARISONS = 10_000
_FEWEST_PARTNERS, _MOST_PARTNERS = 2, 6
_LEAST_SHARE = 0.17
_UNSHARED = 0x1FFF
_CHUNK = 5_000


class Shortlist(NamedTuple):
    pairs: list[tuple[int, int]]
    """Positions among the texts, each pair once and in order."""
    frequencies: Mapping[int, int]
    """How many texts hold each term. One that only a single text holds may be missing."""


def shortlist(texts: Sequence["array[int]"]) -> Shortlist:
    """A text is given as its distinct terms."""
    if len(texts) <= _FEW_TEXTS:
        return Shortlist(list(combinations(range(len(texts)), 2)), Counter(chain(*texts)))
    holders, bounds, frequencies = _inverted(texts)
    return Shortlist(_likely_pairs(holders, bounds, len(texts)), frequencies)


def _likely_pairs(holders: "Numbers", bounds: "Numbers", texts: int) -> list[tuple[int, int]]:
    import numpy as np

    keys = _rarest(holders, bounds, texts)
    askers = holders[keys].astype(np.int64)
    lists = np.searchsorted(bounds, keys, "right")
    starts, ends = bounds[lists - 1], bounds[lists]
    weights = np.log((texts + 1) / (ends - starts)) ** 2
    shares = weights / np.bincount(askers, weights)[askers]
    widths = np.minimum(ends - starts, _WINDOW)
    firsts = np.clip(keys - _WINDOW // 2, starts, ends - widths)
    partners = min(max(_COMPARISONS // texts, _FEWEST_PARTNERS), _MOST_PARTNERS)

    pairs: set[tuple[int, int]] = set()
    # Chunks keep memory flat, and never part the keys of one text.
    cuts = np.unique(np.searchsorted(askers, askers[::_CHUNK])).tolist()
    for part in map(slice, cuts, [*cuts[1:], None]):
        width = widths[part]
        found = holders[np.repeat(firsts[part], width) + _counting(width)]
        met, which = np.unique(np.repeat(askers[part], width) << 32 | found, return_inverse=True)
        share = np.bincount(which, np.repeat(shares[part], width))
        asker, partner = met >> 32, met & 0xFFFFFFFF
        likely = np.flatnonzero((share >= _LEAST_SHARE) & (asker != partner))
        likely = likely[np.lexsort((-share[likely], asker[likely]))]
        best = likely[_counting(np.bincount(asker[likely])) < partners]
        low, high = np.minimum(asker, partner)[best], np.maximum(asker, partner)[best]
        pairs.update(zip(low.tolist(), high.tolist(), strict=True))
    return sorted(pairs)


def _inverted(texts: Sequence["array[int]"]) -> tuple["Numbers", "Numbers", dict[int, int]]:
    """The texts that hold each term, list after list; where the lists part; and their sizes."""
    import numpy as np

    entries = np.frombuffer(b"".join(texts), np.uint32).astype(np.int64)
    entries <<= 31
    entries |= np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in texts])
    entries.sort()
    holders = entries.astype(np.int32) & 0x7FFFFFFF
    entries >>= 31
    bounds = np.concatenate([[0], np.flatnonzero(entries[1:] != entries[:-1]) + 1, [len(entries)]])
    sizes = np.diff(bounds)
    terms = entries[bounds[:-1][sizes > 1]]
    return holders, bounds, dict(zip(terms.tolist(), sizes[sizes > 1].tolist(), strict=True))


def _rarest(holders: "Numbers", bounds: "Numbers", texts: int) -> "Numbers":
    """The entries to look each text up by, text after text."""
    import numpy as np

    sizes = np.diff(bounds)
    rarity = np.where(sizes > 1, np.minimum(sizes, _UNSHARED - 1), _UNSHARED).astype(np.int16)
    # Text, rarity and entry share one number, because a plain sort is by far the fastest.
    order = holders.astype(np.int64)
    order <<= 13
    order |= np.repeat(rarity, sizes)
    order <<= 30
    order |= np.arange(len(order), dtype=np.int32)
    order.sort()
    starts = np.searchsorted(order, np.arange(texts + 1) << 43)
    taken = np.minimum(np.diff(starts), min(max(_LOOKUPS // texts, _FEWEST_KEYS), _MOST_KEYS))
    keys = order[np.repeat(starts[:-1], taken) + _counting(taken)]
    return np.asarray(keys[keys >> 30 & _UNSHARED != _UNSHARED] & 0x3FFFFFFF)


def _counting(lengths: "Numbers") -> "Numbers":
    """For lengths 2 and 3: 0 1 0 1 2."""
    import numpy as np

    counted: Numbers = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return counted
