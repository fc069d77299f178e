"""Whether a remark upholds a note or overturns it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.rules.feedback import unspaced
from memclean.rules.feedback.claims import Claim, Guidance
from memclean.rules.feedback.frames import Force
from memclean.rules.feedback.speech import Remark
from memclean.rules.feedback.stances import Stance
from memclean.text.similarity.amounts import amounts_in
from memclean.text.similarity.sentences import dice
from memclean.text.similarity.terms import Terms, terms_of

_UNSPACED_LIKENESS = 0.55
_CHOOSES = re.compile(r"us(?:e|ing)\b")


class Verdict(NamedTuple):
    overturns: bool
    force: Force
    claim: Claim
    sentence: str


def verdicts_on(guidance: Guidance, remark: Remark) -> Iterator[Verdict]:
    main = next((c for c in guidance.claims if c.is_main and c.stance.force), None)
    if main and remark.retracted and _is_about(remark.retracted.terms, guidance):
        yield Verdict(True, Force.CHANGE, main, remark.sentence)
    for said in remark.stances:
        if found := _closest(said, guidance):
            claim, overturns = found
            force = said.force if _is_whole(said, claim.stance) else Force.PASSING
            yield Verdict(overturns, force, claim, remark.sentence)


def _is_about(subject: Terms, guidance: Guidance) -> bool:
    return len(subject & guidance.headline) > 2 * len(subject - guidance.vocabulary)


def _closest(said: Stance, guidance: Guidance) -> tuple[Claim, bool] | None:
    """The claim that is meant, and whether it is overturned. Agreement wins a tie."""
    ranked = []
    for claim in guidance.claims:
        rule = claim.stance
        if _names_rival(said, claim, guidance) or _changes_amount(said, rule, guidance):
            overturns = True
        elif _has_same_matter(said, rule, guidance):
            overturns = said.wanted != rule.wanted
        else:
            continue
        if _can_overturn(said, claim) if overturns else rule.force or not claim.is_main:
            likeness = dice(said.core, rule.core) + dice(said.terms, rule.terms)
            ranked.append(((likeness, not overturns, claim.is_main), claim, overturns))
    if not ranked:
        return None
    _, claim, overturns = max(ranked, key=lambda entry: entry[0])
    return claim, overturns


def _can_overturn(said: Stance, claim: Claim) -> bool:
    rule = claim.stance
    if not rule.force or (said.is_lapsing and not said.wanted):
        return False
    # Asking for a commit meets "never commit unless asked".
    if rule.is_lapsing:
        return said.force == Force.CHANGE and said.terms <= rule.terms | said.setting
    return claim.is_main or (said.force >= Force.GENERAL and len(said.terms & rule.terms) >= 2)


def _has_same_matter(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    if said.core.isdisjoint(rule.core) or _differ(said.places, rule.places):
        return False
    if unspaced.is_unspaced(said.matter):
        return dice(said.terms, rule.terms) >= _UNSPACED_LIKENESS
    shared = len(said.terms & rule.terms)
    covered = len(said.terms & rule.core) / len(rule.core)
    # To deny tests is to deny the full suite, but to want tests is not to want all of it.
    if covered < (0.6 if said.wanted and not rule.wanted else 0.5):
        return False
    # A word that the note never uses narrows the matter, or makes it another one.
    is_change = said.force == Force.CHANGE
    spare_words = int(covered == 1 and (shared >= 3 or (is_change and shared >= 2)))
    if len(said.core - guidance.vocabulary) > spare_words:
        return False
    if not said.setting - guidance.vocabulary:
        return True
    is_same_setting = not rule.setting or not said.terms.isdisjoint(rule.setting)
    return is_same_setting and (shared >= 3 or (is_change and said.wanted))


def _is_whole(said: Stance, rule: Stance) -> bool:
    """A bare order is about the task at hand, unless it takes up the rule's own words."""
    if said.force != Force.PLAIN:
        return True
    if said.choices and rule.choices:
        return bool(_CHOOSES.match(said.matter))
    is_same_setting = not rule.setting or not said.terms.isdisjoint(rule.setting)
    is_specific = len(said.terms & rule.terms) >= 2 or bool(_CHOOSES.match(said.matter))
    return is_same_setting and is_specific


def _names_rival(said: Stance, claim: Claim, guidance: Guidance) -> bool:
    rule = claim.stance
    if not (said.wanted and rule.wanted and claim.is_main) or _differ(said.places, rule.places):
        return False
    if not _differ(set(said.choices.values()), set(rule.choices.values())):
        return False
    rest = said.terms - terms_of(" ".join(said.choices))
    known = len(rest & guidance.headline)
    return len(rest) - known <= (known + 1) // 2 * (said.force >= Force.GENERAL)


def _changes_amount(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    if not (said.wanted and rule.wanted) or said.terms.isdisjoint(rule.core):
        return False
    new, old = list(amounts_in(said.matter)), list(amounts_in(rule.matter))
    if not (new and old) or any(one.agrees(other) for one in new for other in old):
        return False
    rest = said.terms - terms_of(" ".join(amount.written for amount in new))
    is_same_measure = any(one.measures & other.measures for one in new for other in old)
    return rest <= guidance.vocabulary and len(rest & rule.terms) + is_same_measure >= 2


def _differ(left: set[tuple[int, int]], right: set[tuple[int, int]]) -> bool:
    """Whether they name other members of one family, such as unit and integration tests."""
    families = {family for family, _ in left} & {family for family, _ in right}
    return bool(families - {family for family, _ in left & right})
