"""Pair the lines of two notes, for showing them side by side."""

from collections import Counter, defaultdict
from functools import lru_cache

from memclean.rules.duplicates.profile import Profile

_ALIKE = 0.3
_MOST_SENTENCES = 120


@lru_cache(maxsize=256)
def matching_lines(left: Profile, right: Profile) -> tuple[tuple[int, int], ...]:
    """Line numbers in each note, each line with the one that shares most of its terms."""
    theirs = right.sentences[:_MOST_SENTENCES]
    holders: dict[str, list[int]] = defaultdict(list)
    for at, sentence in enumerate(theirs):
        for term in sentence.terms:
            holders[term].append(at)
    scored = []
    for ours in left.sentences[:_MOST_SENTENCES]:
        for at, shared in Counter(at for term in ours.terms for at in holders[term]).items():
            score = 2 * shared / (len(ours.terms) + len(theirs[at].terms))
            if score >= _ALIKE:
                scored.append((-score, ours.line, theirs[at].line))
    lines: dict[int, int] = {}
    for _, a, b in sorted(scored):
        if a not in lines and b not in lines.values():
            lines[a] = b
    return tuple(sorted(lines.items()))
