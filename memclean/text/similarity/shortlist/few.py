"""The lookup, one text at a time."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from math import log, sqrt

from memclean.text.similarity.shortlist.budget import (
    ALIKE,
    WINDOW,
    WITHIN,
    keys_each,
    partners_each,
)


def look_up(texts: Sequence["array[int]"]) -> tuple[list[tuple[int, int]], dict[int, int]]:
    """Each text with its likeliest partners; and how many texts hold each shared term."""
    holders: dict[int, list[int]] = defaultdict(list)
    for at, terms in enumerate(texts):
        for term in terms:
            holders[term].append(at)
    frequencies = {term: len(some) for term, some in holders.items() if len(some) > 1}
    keys: list[list[list[int]]] = [[] for _ in texts]
    for term in sorted(sorted(frequencies), key=frequencies.__getitem__):
        for at in (some := holders[term]):
            keys[at].append(some)
    weights = [log((len(texts) + 1) / max(size, 1)) ** 2 for size in range(len(texts) + 1)]
    pairs = []
    for asker, lists in enumerate(keys):
        shares = _shares(asker, lists[: keys_each(len(texts))], weights)
        # A long text has many of any text's terms, and would crowd out its likes.
        length = len(texts[asker])
        likeness = {at: s * sqrt(min(length / len(texts[at]), 1)) for at, s in shares.items()}
        partners = [*_best(likeness, ALIKE, partners_each(len(texts))), *_best(shares, WITHIN, 1)]
        pairs += [(asker, partner) for partner in partners]
    return pairs, frequencies


def _shares(asker: int, lists: list[list[int]], weight_by_size: list[float]) -> dict[int, float]:
    """The other texts that enough of its keys find, with those keys' share."""
    weights = list(map(weight_by_size.__getitem__, map(len, lists)))
    whole = sum(weights)
    shares = [0.0] * len(weight_by_size)
    for holders, weight in zip(lists, weights, strict=True):
        share = weight / whole
        for at in holders if len(holders) <= WINDOW else _nearest(asker, holders):
            shares[at] += share
    return {at: share for at, share in enumerate(shares) if share >= ALIKE and at != asker}


def _nearest(asker: int, holders: list[int]) -> list[int]:
    first = min(max(bisect_left(holders, asker) - WINDOW // 2, 0), len(holders) - WINDOW)
    return holders[first : first + WINDOW]


def _best(scores: dict[int, float], least: float, most: int) -> list[int]:
    good = [at for at, score in scores.items() if score >= least]
    return sorted(good, key=scores.__getitem__, reverse=True)[:most]
