"""How far a lookup goes. The more texts there are, the less each one gets."""

WINDOW = 48
"""A common term leads only to this many texts that stand nearest in the list."""
ALIKE, WITHIN = 0.17, 0.6
"""Of the weight of a text's keys, the share that its like has, and that its container has."""
_LOOKUPS = 120_000
_FEWEST_KEYS, _MOST_KEYS = 12, 128
_COMPARISONS = 10_000
_FEWEST_PARTNERS, _MOST_PARTNERS = 2, 6


def keys_each(texts: int) -> int:
    return min(max(_LOOKUPS // texts, _FEWEST_KEYS), _MOST_KEYS)


def partners_each(texts: int) -> int:
    return min(max(_COMPARISONS // texts, _FEWEST_PARTNERS), _MOST_PARTNERS)
