"""Pick the pairs of texts that are worth comparing, in time near-linear in their number.

Each text is looked up, in an inverted index, by its keys: its rarest terms that another text has
too. `few` and `many` give the same pairs; the first spares a usual store the import of numpy.
"""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple

_EVERY_PAIR_UP_TO = 24
_WITHOUT_NUMPY_UP_TO = 160


class Shortlist(NamedTuple):
    pairs: list[tuple[int, int]]
    """Positions among the texts, each pair once and in order."""
    frequencies: Mapping[int, int]
    """How many texts hold each term. One that only a single text holds may be missing."""


def shortlist(texts: Sequence["array[int]"]) -> Shortlist:
    """A text is given as its distinct terms."""
    if len(texts) <= _EVERY_PAIR_UP_TO:
        return Shortlist(list(combinations(range(len(texts)), 2)), Counter(chain(*texts)))
    if len(texts) <= _WITHOUT_NUMPY_UP_TO:
        from memclean.text.similarity.shortlist.few import look_up
    else:
        from memclean.text.similarity.shortlist.many import look_up
    # By length, so that the texts which stand nearest in a list are the likeliest to match.
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    found, frequencies = look_up([texts[at] for at in order])
    pairs = {(min(order[a], order[b]), max(order[a], order[b])) for a, b in found}
    return Shortlist(sorted(pairs), frequencies)
