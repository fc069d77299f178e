"""The hashes of a change. Thousands of groups may each take a line out of one huge index."""

import hashlib
from functools import lru_cache

from memclean.model.group import Change
from memclean.model.snapshot import digest_of

_STRIDE = 32 * 1024

digest_before = lru_cache(maxsize=64)(digest_of)


def digest_after(change: Change) -> str | None:
    """Goes on from where the hash of the old bytes stood at the first difference."""
    if change.before is None or change.after is None or len(change.before) < _STRIDE:
        return digest_of(change.after)
    strides = change.untouched[0] // _STRIDE
    digest = _halfway_digests(change.before)[strides].copy()
    digest.update(memoryview(change.after)[strides * _STRIDE :])
    return digest.hexdigest()


@lru_cache(maxsize=8)
def _halfway_digests(data: bytes) -> list["hashlib._Hash"]:
    digests = [hashlib.sha256()]
    for start in range(0, len(data), _STRIDE):
        digests.append(digests[-1].copy())
        digests[-1].update(data[start : start + _STRIDE])
    return digests
