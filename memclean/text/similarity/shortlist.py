"""Pick the pairs of texts that are worth comparing, in time near-linear in their number.

Each text is looked up, in an inverted index, by its rarest terms that another text has too.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np

    Numbers = np.typing.NDArray[np.signedinteger]
    Scores = np.typing.NDArray[np.number]

# Up to here, comparing every pair costs less than importing numpy.
_FEW_TEXTS = 24
_LOOKUPS = 120_000
_FEWEST_KEYS, _MOST_KEYS = 12, 128
# A common term leads only to this many texts that stand nearest in the list.
_WINDOW = 48
_COMPARISONS = 10_000
_FEWEST_PARTNERS, _MOST_PARTNERS = 2, 6
# Of the weight of a text's keys, the share that its like has, and that its container has.
_ALIKE, _WITHIN = 0.17, 0.6
_UNSHARED = 0x1FFF
_CHUNK = 2_000


class Shortlist(NamedTuple):
    pairs: list[tuple[int, int]]
    """Positions among the texts, each pair once and in order."""
    frequencies: Mapping[int, int]
    """How many texts hold each term. One that only a single text holds may be missing."""


def shortlist(texts: Sequence["array[int]"]) -> Shortlist:
    """A text is given as its distinct terms."""
    if len(texts) <= _FEW_TEXTS:
        return Shortlist(list(combinations(range(len(texts)), 2)), Counter(chain(*texts)))
    # By length, so that the texts which stand nearest in a list are the likeliest to match.
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    holders, bounds, frequencies = _inverted([texts[at] for at in order])
    pairs = {
        (min(order[a], order[b]), max(order[a], order[b]))
        for a, b in _likely_pairs(holders, bounds, len(texts))
    }
    return Shortlist(sorted(pairs), frequencies)


def _likely_pairs(holders: "Numbers", bounds: "Numbers", texts: int) -> Iterator[tuple[int, int]]:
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
    lengths = np.bincount(holders)

    # Chunks keep memory flat, and never part the keys of one text.
    cuts = sorted(set(np.searchsorted(askers, askers[::_CHUNK]).tolist()))
    for part in map(slice, cuts, [*cuts[1:], None]):
        width = widths[part]
        found = holders[_counting(width, firsts[part])]
        asker, partner, share = _meetings(askers[part], shares[part], width, found)
        # A long text has many of any text's terms, and would crowd out its likes.
        likeness = share * np.sqrt(np.minimum(lengths[asker] / lengths[partner], 1))
        for best in (_best(asker, likeness, _ALIKE, partners), _best(asker, share, _WITHIN, 1)):
            yield from zip(asker[best].tolist(), partner[best].tolist(), strict=True)


def _meetings(
    askers: "Numbers", shares: "Scores", widths: "Numbers", found: "Numbers"
) -> tuple["Numbers", "Numbers", "Scores"]:
    """Each asker with each other text that enough of its keys found, and those keys' share."""
    import numpy as np

    # Asker, text and key share one number, because a plain sort is by far the fastest.
    met = np.repeat(askers << 40 | np.arange(len(askers)), widths)
    met |= found.astype(np.int64) << 16
    met.sort()
    keys = met & 0xFFFF
    met >>= 16
    starts = np.flatnonzero(np.concatenate([[True], met[1:] != met[:-1]]))
    share = np.add.reduceat(shares[keys], starts)
    enough = np.flatnonzero(share >= _ALIKE)
    asker, partner = np.divmod(met[starts[enough]], 1 << 24)
    return asker, partner, np.where(asker == partner, 0, share[enough])


def _best(askers: "Numbers", scores: "Scores", least: float, most: int) -> "Numbers":
    """The positions of each asker's highest scores."""
    import numpy as np

    good = np.flatnonzero(scores >= least)
    good = good[np.lexsort((-scores[good], askers[good]))]
    return np.compress(_counting(np.bincount(askers[good])) < most, good)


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
    # Text, rarity and entry share one number.
    order = holders.astype(np.int64)
    order <<= 13
    order |= np.repeat(rarity, sizes)
    order <<= 30
    order |= np.arange(len(order), dtype=np.int32)
    order.sort()
    starts = np.searchsorted(order, np.arange(texts + 1) << 43)
    taken = np.minimum(np.diff(starts), min(max(_LOOKUPS // texts, _FEWEST_KEYS), _MOST_KEYS))
    keys = order[_counting(taken, starts[:-1])]
    return np.asarray(keys[keys >> 30 & _UNSHARED != _UNSHARED] & 0x3FFFFFFF)


def _counting(lengths: "Numbers", firsts: "Numbers | int" = 0) -> "Numbers":
    """For lengths 2 and 3: 0 1 0 1 2. With firsts 5 and 1: 5 6 1 2 3."""
    import numpy as np

    counted: Numbers = np.repeat(firsts + lengths - np.cumsum(lengths), lengths)
    counted += np.arange(len(counted))
    return counted
