"""Whether a remark upholds a note or overturns it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.rules.feedback import unspaced
from memclean.rules.feedback.claims import Claim, Guidance
from memclean.rules.feedback.frames import Force
from memclean.rules.feedback.speech import Remark
from memclean.rules.feedback.stances import ACTIONS, Stance
from memclean.text.similarity.sentences import dice
from memclean.text.similarity.terms import Terms, terms_of

_UNSPACED_LIKENESS = 0.55
_BROAD = terms_of(
    "file change task step session team app future feature side hand manual single little small "
    "good nice proper finish wait try see"
)
_UPKEEP = terms_of("update maintain require apply enforce generate present")
_CHOOSES = re.compile(r"us(?:e|ing)\b")


class Verdict(NamedTuple):
    overturns: bool
    force: Force
    claim: Claim
    sentence: str


def verdicts_on(guidance: Guidance, remark: Remark) -> Iterator[Verdict]:
    if remark.retracted and (claim := _withdrawn(remark.retracted.terms, guidance)):
        yield Verdict(True, Force.CHANGE, claim, remark.sentence)
    for said in remark.stances:
        if found := _closest(said, guidance):
            claim, overturns = found
            force = said.force if _is_whole(said, claim.stance) else Force.PASSING
            if force > Force.PASSING or (overturns and _is_specific(said, claim.stance)):
                yield Verdict(overturns, force, claim, remark.sentence)


def _withdrawn(subject: Terms, guidance: Guidance) -> Claim | None:
    """The claim that "forget the pnpm rule" is about, if it is this note's."""
    if len(subject & guidance.headline) <= 2 * len(subject - guidance.vocabulary):
        return None
    main = [claim for claim in guidance.claims if claim.is_main]
    claim = max(main, key=lambda claim: dice(subject, claim.stance.core), default=None)
    if claim is None or 2 * len(subject - claim.stance.terms - guidance.title) >= len(subject):
        return None
    likeness = dice(subject, claim.stance.core)
    return claim if max(likeness, dice(subject, guidance.title)) > 0.5 else None


def _closest(said: Stance, guidance: Guidance) -> tuple[Claim, bool] | None:
    """The claim that is meant, and whether it is overturned."""
    upheld, overturned = [], []
    for claim in guidance.claims:
        rule = claim.stance
        if said.wanted and rule.wanted and _replaces(said, claim, guidance):
            overturned.append(claim)
        elif _has_same_matter(said, rule, guidance):
            (upheld if said.wanted == rule.wanted else overturned).append(claim)

    def likeness(claim: Claim) -> tuple[float, bool]:
        return dice(said.terms, claim.stance.terms), claim.is_main

    def is_excused(claim: Claim) -> bool:
        """The note allows it in the very words that seem to go against the claim."""
        words = said.terms & claim.stance.terms
        alike = (other for other in upheld if likeness(other)[0] >= likeness(claim)[0])
        meant = (other.stance for other in alike if other.is_main or other.stance.core <= said.terms)
        return any(words and words <= stance.terms for stance in meant)

    overturned = [c for c in overturned if _can_overturn(said, c, guidance) and not is_excused(c)]
    closest = max(overturned or upheld, key=likeness, default=None)
    return (closest, bool(overturned)) if closest else None


def _can_overturn(said: Stance, claim: Claim, guidance: Guidance) -> bool:
    rule = claim.stance
    if said.is_lapsing and not said.wanted:
        return False
    # Asking for a commit meets "never commit unless asked".
    if rule.is_lapsing and said.force < Force.CHANGE:
        return False
    shared = said.terms & rule.terms
    names_tool = rule.core <= shared and bool(_CHOOSES.match(rule.matter))
    if not claim.is_main:
        is_on_topic = len(shared) >= 2 and not shared.isdisjoint(guidance.headline)
        is_whole = rule.core <= shared and _has_same_setting(said, rule)
        return said.force >= Force.GENERAL and (names_tool or (is_on_topic and is_whole))
    # One word in common is enough only if the note is about that word.
    return len(shared) != 1 or shared <= guidance.title | rule.name or bool(said.choices)


def _has_same_matter(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    if said.core.isdisjoint(rule.core):
        return False
    if unspaced.is_unspaced(said.matter):
        return dice(said.terms, rule.terms) >= _UNSPACED_LIKENESS
    return _covers(said, rule) and not _narrows(said, rule, guidance)


def _covers(said: Stance, rule: Stance) -> bool:
    """To deny tests is to deny the full suite, but to want a push is not to want it forced."""
    if said.lead <= ACTIONS - _UPKEEP and said.lead.isdisjoint(rule.terms):
        return False
    covered = len(said.terms & rule.core) / len(rule.core)
    has_lead = not rule.lead.isdisjoint(said.terms)
    is_other_act = rule.lead <= ACTIONS - _UPKEEP and not _CHOOSES.match(said.matter)
    if is_other_act and not has_lead:
        return False
    lacks_detail = rule.is_lone_verb or not (has_lead or rule.lead <= ACTIONS)
    return covered >= (0.6 if said.wanted and not rule.wanted and lacks_detail else 0.5)


def _narrows(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    """A word that the note never uses makes the matter a narrower one, or another."""
    if _differ(said.places, rule.places):
        return True
    foreign, shared = _foreign(said, guidance), len(said.terms & rule.terms)
    is_change = said.force == Force.CHANGE
    spare_words = rule.core <= said.terms and (shared >= 3 or (is_change and shared >= 2))
    if len(said.core & foreign) > spare_words:
        return True
    if said.setting.isdisjoint(foreign):
        return False
    return not (_has_same_setting(said, rule) and (shared >= 3 or (is_change and said.wanted)))


def _has_same_setting(said: Stance, rule: Stance) -> bool:
    return not rule.setting or not said.terms.isdisjoint(rule.setting)


def _foreign(said: Stance, guidance: Guidance) -> Terms:
    adverbs = terms_of(" ".join(word for word in said.matter.split() if word.endswith("ly")))
    return said.terms - guidance.vocabulary - _BROAD - adverbs


def _is_whole(said: Stance, rule: Stance) -> bool:
    """A bare order is about the task at hand, unless it takes up the rule's own words."""
    if said.force != Force.PLAIN:
        return True
    if said.choices and rule.choices:
        return bool(_CHOOSES.match(said.matter))
    is_placed = _has_same_setting(said, rule) or len(said.terms & rule.core) >= 3
    is_bare = said.wanted and rule.wanted and not (rule.amounts or rule.core <= said.terms)
    return _is_specific(said, rule) and is_placed and not is_bare


def _is_specific(said: Stance, rule: Stance) -> bool:
    return len(said.terms & rule.terms) >= 2 or bool(_CHOOSES.match(said.matter))


def _replaces(said: Stance, claim: Claim, guidance: Guidance) -> bool:
    """Both want something, but only one of the two can be had."""
    rule = claim.stance
    if claim.is_main and rule.choices and _names_rival(said, rule, guidance):
        return True
    return bool(rule.amounts) and _changes_amount(said, rule, guidance)


def _names_rival(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    if _differ(said.places, rule.places):
        return False
    if not _differ(set(said.choices.values()), set(rule.choices.values())):
        return False
    # "Spaces" rivals "tabs" as a rule's object, but not in passing.
    if len(rule.core) > 3:
        return False
    rest = said.terms - terms_of(" ".join(said.choices)) - _BROAD
    known = len(rest & guidance.headline)
    return len(rest) - known <= (known + 1) // 2 * (said.force >= Force.GENERAL)


def _changes_amount(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    new, old = said.amounts, rule.amounts
    if not new or said.terms.isdisjoint(rule.core) or any(a.agrees(b) for a in new for b in old):
        return False
    rest = said.terms - terms_of(" ".join(amount.written for amount in new))
    is_same_measure = any(one.measures & other.measures for one in new for other in old)
    return rest <= guidance.vocabulary | _BROAD and len(rest & rule.terms) + is_same_measure >= 2


def _differ(left: set[tuple[int, int]], right: set[tuple[int, int]]) -> bool:
    """Whether they name other members of one family, such as unit and integration tests."""
    families = {family for family, _ in left} & {family for family, _ in right}
    return bool(families - {family for family, _ in left & right})
