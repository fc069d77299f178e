"""Whether a remark upholds a note or overturns it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from memclean.language.requests.intent_patterns import Force
from memclean.language.requests.stance import ACTIONS, Stance
from memclean.language.requests.user_requests import Remark
from memclean.language.sentences import dice
from memclean.language.terms import Terms
from memclean.rules.feedback.claims import Claim, Guidance
from memclean.rules.feedback.matching import (
    chooses,
    has_same_matter,
    has_same_setting,
    replaces,
)
from memclean.rules.feedback.proof import reverses, withdraws
from memclean.text.lazy_regex import lazy_regex

_POINTS_AT = lazy_regex(r"\b(?:the|an?|my|your|our|some|it|them)\b")


class Bearing(NamedTuple):
    """How one remark bears on one claim of a note."""

    overturns: bool
    force: Force
    claim: Claim
    sentence: str
    is_proved: bool
    """The words plainly reverse or withdraw the claim."""


def bearings_on(guidance: Guidance, remark: Remark) -> Iterator[Bearing]:
    if remark.retracted and (claim := _withdrawn(remark.retracted, guidance)):
        yield Bearing(True, Force.CHANGE, claim, remark.sentence, withdraws(remark, claim))
    for said in remark.stances:
        if found := _weighed(said, guidance):
            overturns, force, claim = found
            is_proved = overturns and reverses(remark, said, claim, guidance)
            yield Bearing(overturns, force, claim, remark.sentence, is_proved)


@lru_cache(maxsize=4096)
def _weighed(said: Stance, guidance: Guidance) -> tuple[bool, Force, Claim] | None:
    if found := _closest(said, guidance):
        claim, overturns = found
        force = said.force if _is_whole(said, claim.stance) else Force.PASSING
        if force > Force.PASSING or (overturns and _is_specific(said, claim.stance)):
            return overturns, force, claim
    return None


def _withdrawn(subject: Terms, guidance: Guidance) -> Claim | None:
    """The claim that "forget the pnpm rule" is about, if it is this note's."""
    if len(subject & guidance.headline) <= 2 * len(subject - guidance.vocabulary):
        return None
    main = [claim for claim in guidance.claims if claim.is_main]
    claim = max(main, key=lambda claim: dice(subject, claim.stance.core), default=None)
    if claim is None or 2 * len(subject - claim.stance.terms - guidance.title) >= len(subject):
        return None
    # One word names a rule only if the rule leads with it: many notes mention "subagents".
    if len(subject) == 1 and subject not in (claim.stance.lead, claim.stance.core, guidance.title):
        return None
    likeness = max(dice(subject, claim.stance.core), dice(subject, claim.stance.terms))
    return claim if max(likeness, dice(subject, guidance.title)) > 0.5 else None


def _closest(said: Stance, guidance: Guidance) -> tuple[Claim, bool] | None:
    """The claim that is meant, and whether it is overturned."""
    upheld: list[Claim] = []
    overturned: list[Claim] = []
    for claim in guidance.claims:
        rule = claim.stance
        if said.wanted and rule.wanted and replaces(said, claim, guidance):
            overturned.append(claim)
        elif has_same_matter(said, rule, guidance):
            (upheld if said.wanted == rule.wanted else overturned).append(claim)
    if not (upheld or overturned):
        return None

    def likeness(claim: Claim) -> tuple[float, bool]:
        return dice(said.terms, claim.stance.terms), claim.is_main

    def is_excused(claim: Claim) -> bool:
        """The note allows it in the very words that seem to go against the claim."""
        words = said.terms & claim.stance.terms
        alike = (other for other in upheld if likeness(other)[0] >= likeness(claim)[0])
        meant = (
            other.stance for other in alike if other.is_main or other.stance.core <= said.terms
        )
        return any(words and words <= stance.terms for stance in meant)

    overturned = [c for c in overturned if _can_overturn(said, c, guidance) and not is_excused(c)]
    closest = max(overturned or upheld, key=likeness, default=None)
    return (closest, bool(overturned)) if closest else None


def _can_overturn(said: Stance, claim: Claim, guidance: Guidance) -> bool:
    rule = claim.stance
    if (said.is_lapsing and not said.wanted) or (said.is_inferred and said.force < Force.GENERAL):
        return False
    # Asking for a commit meets "never commit unless asked".
    if rule.is_lapsing and said.force < Force.CHANGE:
        return False
    shared = said.terms & rule.terms
    names_tool = rule.core <= shared and chooses(rule)
    if not claim.is_main:
        is_on_topic = len(shared) >= 2 and not shared.isdisjoint(guidance.headline)
        is_whole = rule.core <= shared and has_same_setting(said, rule)
        return said.force >= Force.GENERAL and (names_tool or (is_on_topic and is_whole))
    # One word in common is enough only if the note is about that word.
    name = rule.name if has_same_setting(said, rule) else rule.name - ACTIONS
    return len(shared) != 1 or shared <= guidance.title | name or bool(said.choices)


def _is_whole(said: Stance, rule: Stance) -> bool:
    """Whether what was said bears on the rule itself.

    A bare order is about the task at hand, unless it takes up the rule's own words.
    """
    if said.force != Force.PLAIN:
        return True
    if said.choices and rule.choices and not said.is_lone_verb:
        return chooses(said)
    # "Do not write docstrings" is about them all, and "do not write the docstring" is not.
    is_generic = " " in said.matter.strip() and not _POINTS_AT.search(said.matter)
    if is_generic and said.terms == rule.core and not said.is_lone_verb:
        return True
    if chooses(said) and not (said.wanted or said.setting):
        return True
    is_placed = has_same_setting(said, rule) or len(said.terms & rule.core) >= 3
    is_bare = said.wanted and rule.wanted and not (rule.amounts or rule.core <= said.terms)
    return _is_specific(said, rule) and is_placed and not is_bare


def _is_specific(said: Stance, rule: Stance) -> bool:
    return len(said.terms & rule.terms) >= 2 or chooses(said)
