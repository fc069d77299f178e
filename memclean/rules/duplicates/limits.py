"""Find lines that give different limits for one thing, though they share few words."""

import re
from collections import defaultdict
from typing import NamedTuple

from memclean.language.terms import terms_of
from memclean.model.passage import Passage
from memclean.rules.duplicates.line_profile import owner_of
from memclean.rules.duplicates.nearest import Lines
from memclean.rules.duplicates.profile import Profile
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex

_CLOSE = 0.17
_NEAREST = 6
_LONGEST_LINE = 300
# A number of things, such as "max 3 dev agents".
_COUNT = lazy_regex(
    r"(?P<limit>\b(?:max|maximum|min|minimum|at most|at least|up to|than|limit|cap)\W{1,3})?"
    r"(?<![\w.#/-])(?P<number>\d{1,3}) (?=(?P<things>[^\W\d]+(?: [^\W\d]+)?))",
    re.IGNORECASE,
)


class RivalLimits(NamedTuple):
    """Lines that give different numbers of one thing."""

    owners: tuple[Profile, ...]
    """The notes and entries that the index lines among them speak for."""
    instructions: tuple[Passage, ...]


def rival_limits(store: Store) -> list[RivalLimits]:
    """Among the lines of the index and of the instructions.

    Only where one of the lines sets a limit: tallies of tests or files differ as a rule.
    "Max 3 agents" and "4 devs" share no word, but both meet the instruction "up to 8 dev agents".
    """
    lines = store.derived(Lines)
    numbers = {line: counts for line in lines.vectors if (counts := _counts_in(line.text))}
    found = []
    for line, ours in numbers.items():
        scores = lines.scores(lines.vectors[line], _CLOSE, fewest_terms=1)
        rivals = [
            other
            for other in sorted(scores, key=lambda other: -scores[other])[:_NEAREST]
            if any(ours.get(term, some) != some for term, some in numbers.get(other, {}).items())
        ]
        if not rivals or not any(_sets_limit(one.text) for one in (line, *rivals)):
            continue
        some = (line, *rivals)
        owners = (owner_of(lines.profiles[one]) for one in some if one in lines.profiles)
        instructions = (one for one in some if one not in lines.profiles)
        found.append(RivalLimits(tuple(dict.fromkeys(owners)), tuple(instructions)))
    return found


def _sets_limit(text: str) -> bool:
    return any(count["limit"] for count in _COUNT.finditer(text))


def _counts_in(text: str) -> dict[str, set[str]]:
    """The numbers of things in a line, by the terms beside them."""
    counts = defaultdict(set)
    for limit, number, things in _COUNT.findall(text) if len(text) <= _LONGEST_LINE else ():
        for term in terms_of(f"{limit} {things}"):
            counts[term].add(number)
    return counts
