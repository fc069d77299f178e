"""Pick the pairs of texts that are worth comparing, in time near-linear in their number.

Each text is looked up, in an inverted index, by its rarest terms that another text has too.
"""

from array import array
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

    Numbers = np.typing.NDArray[np.int64]

# Up to here, comparing every pair costs less than importing numpy.
_FEW_TEXTS = 110
_LOOKUPS = 120_000
_FEWEST_KEYS, _MOST_KEYS = 12, 128
# A common term leads only to this many texts that stand nearest in the list.
_WINDOW = 48
_PARTNERS = 3
_LEAST_SHARE = 0.2
_CHUNK = 20_000


def shortlist(texts: Sequence["array[int]"]) -> list[tuple[int, int]]:
    """Positions in `texts`, each pair once and in order. A text is its distinct terms."""
    if len(texts) <= _FEW_TEXTS:
        return list(combinations(range(len(texts)), 2))
    import numpy as np

    holders, starts, sizes = _inverted(texts)
    keys = _rarest(holders, sizes, len(texts))
    askers = holders[keys]
    weights = np.log((len(texts) + 1) / sizes[keys]) ** 2
    shares = weights / np.bincount(askers, weights)[askers]
    widths = np.minimum(sizes[keys], _WINDOW)
    firsts = np.clip(keys - _WINDOW // 2, starts[keys], starts[keys] + sizes[keys] - widths)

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
        best = likely[_counting(np.bincount(asker[likely])) < _PARTNERS]
        low, high = np.minimum(asker, partner)[best], np.maximum(asker, partner)[best]
        pairs.update(zip(low.tolist(), high.tolist(), strict=True))
    return sorted(pairs)


def _inverted(texts: Sequence["array[int]"]) -> tuple["Numbers", "Numbers", "Numbers"]:
    """The texts that hold each term, term after term; and each entry's list, as start and size."""
    import numpy as np

    entries = np.frombuffer(b"".join(texts), np.uint32).astype(np.int64)
    entries <<= 31
    entries |= np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    entries.sort()
    starts = np.flatnonzero(np.diff(entries >> 31, prepend=-1))
    sizes = np.diff(starts, append=len(entries))
    entries &= 0x7FFFFFFF
    return entries, np.repeat(starts, sizes), np.repeat(sizes, sizes)


def _rarest(holders: "Numbers", sizes: "Numbers", texts: int) -> "Numbers":
    """The entries to look each text up by, text after text."""
    import numpy as np

    shared = np.flatnonzero(sizes > 1)
    # Text, rarity and entry share one number, because a plain sort is by far the fastest.
    order = holders[shared] << 43
    order |= np.minimum(sizes[shared], 0x1FFF) << 30
    order |= shared
    order.sort()
    counts = np.bincount(order >> 43)
    taken = np.minimum(counts, min(max(_LOOKUPS // texts, _FEWEST_KEYS), _MOST_KEYS))
    keys: Numbers = order[np.repeat(np.cumsum(counts) - counts, taken) + _counting(taken)]
    return keys & 0x3FFFFFFF


def _counting(lengths: "Numbers") -> "Numbers":
    """For lengths 2 and 3: 0 1 0 1 2."""
    import numpy as np

    counted: Numbers = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return counted
