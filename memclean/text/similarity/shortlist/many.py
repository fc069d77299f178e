"""The lookup, for many texts at a time."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from memclean.text.similarity.shortlist.budget import (
    ALIKE,
    WINDOW,
    WITHIN,
    keys_each,
    partners_each,
)

Numbers: TypeAlias = "np.typing.NDArray[np.signedinteger[Any]]"
Scores: TypeAlias = "np.typing.NDArray[np.number[Any]]"

_UNSHARED = 0x1FFF
# So few askers at a time that their work stays in the processor's cache.
_ROWS = 16
_CHUNKS_AT_ONCE = 32


def look_up(texts: Sequence["array[int]"]) -> tuple[list[tuple[int, int]], dict[int, int]]:
    """Each text with its likeliest partners; and how many texts hold each shared term."""
    holders, bounds, frequencies = _inverted(texts)
    lengths, partners = np.bincount(holders), partners_each(len(texts))
    pairs: list[tuple[int, int]] = []
    meetings = _meetings(holders, bounds, len(texts))
    while some := list(islice(meetings, _CHUNKS_AT_ONCE)):
        asker, partner, share = map(np.concatenate, zip(*some, strict=True))
        # A long text has many of any text's terms, and would crowd out its likes.
        likeness = share * np.sqrt(np.minimum(lengths[asker] / lengths[partner], 1))
        for best in (_best(asker, likeness, ALIKE, partners), _best(asker, share, WITHIN, 1)):
            pairs += zip(asker[best].tolist(), partner[best].tolist(), strict=True)
    return pairs, frequencies


def _meetings(
    holders: Numbers, bounds: Numbers, texts: int
) -> Iterator[tuple[Numbers, Numbers, Scores]]:
    """Each asker with each other text that enough of its keys find, and those keys' share."""
    keys = _rarest(holders, bounds, texts)
    askers = holders[keys].astype(np.int64)
    lists = np.searchsorted(bounds, keys, "right")
    starts, ends = bounds[lists - 1], bounds[lists]
    weights = np.log((texts + 1) / (ends - starts)) ** 2
    shares = weights / np.bincount(askers, weights)[askers]
    widths = np.minimum(ends - starts, WINDOW)
    firsts = np.clip(keys - WINDOW // 2, starts, ends - widths)

    table = np.zeros(_ROWS * texts)
    for first in range(0, texts, _ROWS):
        part = slice(*np.searchsorted(askers, [first, first + _ROWS]))
        cells = np.repeat((askers[part] - first) * texts, widths[part])
        cells += holders.take(_counting(widths[part], firsts[part]))
        np.add.at(table, cells, np.repeat(shares[part], widths[part]))
        table[first :: texts + 1] = 0
        is_dense = len(cells) > len(table)
        enough = np.flatnonzero(table >= ALIKE) if is_dense else _reached(table, cells)
        row, partner = np.divmod(enough, texts)
        yield first + row, partner, table[enough]
        table[slice(None) if is_dense else cells] = 0


def _reached(table: Scores, cells: Numbers) -> Numbers:
    """Those of the cells that hold enough, each once and in order."""
    enough = np.sort(cells[table.take(cells) >= ALIKE])
    return np.compress(np.diff(enough, prepend=-1) != 0, enough)


def _best(askers: Numbers, scores: Scores, least: float, most: int) -> Numbers:
    """The positions of each asker's highest scores."""
    good = np.flatnonzero(scores >= least)
    good = good[np.lexsort((-scores[good], askers[good]))]
    return np.compress(_counting(np.bincount(askers[good])) < most, good)


def _inverted(texts: Sequence["array[int]"]) -> tuple[Numbers, Numbers, dict[int, int]]:
    """The texts that hold each term, list after list; where the lists part; and their sizes."""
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


def _rarest(holders: Numbers, bounds: Numbers, texts: int) -> Numbers:
    """The entries to look each text up by, text after text."""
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
    taken = np.minimum(np.diff(starts), keys_each(texts))
    keys = order[_counting(taken, starts[:-1])]
    return np.asarray(keys[keys >> 30 & _UNSHARED != _UNSHARED] & 0x3FFFFFFF)


def _counting(lengths: Numbers, firsts: "Numbers | int" = 0) -> Numbers:
    """For lengths 2 and 3: 0 1 0 1 2. With firsts 5 and 1: 5 6 1 2 3."""
    counted: Numbers = np.repeat(firsts + lengths - np.cumsum(lengths), lengths)
    counted += np.arange(len(counted))
    return counted
