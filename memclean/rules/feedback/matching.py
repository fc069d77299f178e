"""Whether the person's stance and a note's are about the same thing."""

from memclean.language.requests import cjk as unspaced
from memclean.language.requests.intent_patterns import Force
from memclean.language.requests.stance import ACTIONS, Stance
from memclean.language.requests.synonyms import topic_terms
from memclean.language.sentences import dice
from memclean.language.terms import Terms
from memclean.rules.feedback.claims import Claim, Guidance

_UNSPACED_LIKENESS = 0.55
# These narrow nothing.
_BROAD = topic_terms(
    "file change task step session team app future feature side hand manual single little small "
    "development front good nice proper finish wait try see"
)
# To give up a thing is to give up doing these to it.
_UPKEEP = topic_terms("update maintain require apply enforce generate present")


def chooses(stance: Stance) -> bool:
    return stance.matter.startswith(("use ", "using "))


def has_same_matter(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    if said.is_inferred:
        return _mentions(said, rule, guidance)
    # "Commits must have an emoji" leads with the setting of "no emojis in commits".
    is_turned_round = said.force >= Force.GENERAL and said.core <= rule.setting
    takes_its_place = rule.core <= said.terms and (is_turned_round or said.core & rule.context)
    if said.core.isdisjoint(rule.core) and not takes_its_place:
        return False
    if unspaced.is_unspaced(said.matter):
        return dice(said.terms, rule.terms) >= _UNSPACED_LIKENESS
    return _covers(said, rule) and not _narrows(said, rule, guidance)


def _mentions(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    """A pronoun's clause holds many stray words, so one must be in the note's title."""
    is_named = rule.core <= said.terms or bool(rule.name and rule.name <= said.terms)
    is_in_title = bool(said.terms & rule.core & guidance.title)
    is_bare_act = said.wanted and rule.core <= ACTIONS and not has_same_setting(said, rule)
    return is_named and is_in_title and not is_bare_act


def _covers(said: Stance, rule: Stance) -> bool:
    """Whether what was said names enough of the rule to be about it.

    To deny tests is to deny the full suite, but to want a push is not to want it forced.
    """
    if said.lead <= ACTIONS - _UPKEEP and said.lead.isdisjoint(
        topic_terms(rule.matter) | rule.context
    ):
        return False
    # To "open a PR" is not to open anything else.
    has_other_object = said.core - rule.core and rule.core - said.terms
    if said.force <= Force.PLAIN and has_other_object and said.core & rule.core <= ACTIONS:
        return False
    covered = len(said.terms & rule.core) / len(rule.core)
    has_lead = not rule.lead.isdisjoint(said.terms)
    is_other_act = rule.lead <= ACTIONS - _UPKEEP and not chooses(said)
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
    return not (has_same_setting(said, rule) and (shared >= 3 or (is_change and said.wanted)))


def has_same_setting(said: Stance, rule: Stance) -> bool:
    return not rule.setting or not said.terms.isdisjoint(rule.setting)


def _foreign(said: Stance, guidance: Guidance) -> Terms:
    adverbs = topic_terms(" ".join(word for word in said.matter.split() if word.endswith("ly")))
    # Leave to do it "whenever you see fit" is leave to do it.
    discretion = topic_terms(said.matter.partition(" you ")[2] if _is_leave(said) else "")
    return said.terms - guidance.vocabulary - _BROAD - adverbs - discretion


def _is_leave(said: Stance) -> bool:
    return said.wanted and (" when you " in said.matter or " whenever you " in said.matter)


def replaces(said: Stance, claim: Claim, guidance: Guidance) -> bool:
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
    rest = said.terms - topic_terms(" ".join(said.choices)) - _BROAD
    known = len(rest & guidance.headline)
    return len(rest) - known <= (known + 1) // 2 * (said.force >= Force.GENERAL)


def _changes_amount(said: Stance, rule: Stance, guidance: Guidance) -> bool:
    new, old = said.amounts, rule.amounts
    if not new or said.terms.isdisjoint(rule.core) or any(a.agrees(b) for a in new for b in old):
        return False
    rest = said.terms - topic_terms(" ".join(amount.written for amount in new))
    is_same_measure = any(one.measures & other.measures for one in new for other in old)
    return rest <= guidance.vocabulary | _BROAD and len(rest & rule.terms) + is_same_measure >= 2


def _differ(left: set[tuple[int, int]], right: set[tuple[int, int]]) -> bool:
    """Whether they name other members of one family, such as unit and integration tests."""
    families = {family for family, _ in left} & {family for family, _ in right}
    return bool(families - {family for family, _ in left & right})
