"""Pair the lines of two notes, for showing them side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict

from memclean.model.passage import Passage, PassageKind
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.profile import Profile
from memclean.store.store import Store

_ALIKE = 0.3
_MOST_SENTENCES = 120


class Sides(TypedDict):
    """The fields of a finding that tell which notes or entries it is about."""

    line: int | None
    key: str
    related: tuple[str, ...]
    passages: Iterable[tuple[int, int]] | None


def side_by_side(store: Store, members: Sequence[Passage]) -> Sides:
    """The details that show a finding's first member beside the first one of another file."""
    first = members[0]
    others = [member for member in members if member.path != first.path]
    related = tuple(dict.fromkeys(other.path for other in others))
    entries = [short_digest(one.text) for one in members if one.kind is not PassageKind.NOTE]
    passages: Iterable[tuple[int, int]] | None = None
    if others and first.kind is others[0].kind is PassageKind.NOTE:
        left, right = (store.documents[one.path].derived(Profile) for one in (first, others[0]))
        passages = MatchingLines(left, right)
    elif others:
        passages = ((first.line, others[0].line),)
    return Sides(
        line=None if first.kind is PassageKind.NOTE else first.line,
        key="\0".join(sorted([*related, *entries])),
        related=related,
        passages=passages,
    )


@dataclass(frozen=True)
class MatchingLines:
    """Line numbers in two notes, each line with the one that shares most of its terms.

    Only the app shows them, so they are worked out when they are read.
    """

    left: Profile
    right: Profile

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return iter(_matching_lines(self.left, self.right))


def _matching_lines(left: Profile, right: Profile) -> list[tuple[int, int]]:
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
    return sorted(lines.items())
