"""Tell the remarks that plainly reverse a note from those that only seem to."""

from memclean.language.requests.cjk import is_unspaced
from memclean.language.requests.clauses import LASTING
from memclean.language.requests.intent_patterns import Force
from memclean.language.requests.spelling import spelled_out
from memclean.language.requests.stance import PREPOSITION, Stance
from memclean.language.requests.synonyms import topic_terms
from memclean.language.requests.user_requests import Remark
from memclean.language.similarity.exclusive_terms import CHOICES
from memclean.language.splitting import CLAUSE_END, SENTENCE_END, split_clauses
from memclean.language.terms import terms_of
from memclean.rules.feedback.claims import Claim, Guidance
from memclean.rules.feedback.matching import chooses
from memclean.text.lazy_regex import lazy_regex

_LASTS = lazy_regex(rf"{LASTING.pattern}|\b(?:always|never|no longer|no more)\b")
_WITHDRAWS = lazy_regex(r"(?:please )?forget (?:the .+ rule|what i said about .+)")
_EXCEPTS = lazy_regex(r"\b(?:if|unless|until|except|only|but|not always)\b")
_NARROWS = lazy_regex(r"\b(?:this|that|these|those|here|there|other|both|too|less|all|just)\b")
_REASON_FIRST = lazy_regex(r"\A.* so (?!much|many)")
_CLAUSE_END = lazy_regex(rf"{CLAUSE_END.pattern}|{SENTENCE_END.pattern}| because ")
# How a standing order is put, which says nothing of what it is about.
_FRAME_WORDS = topic_terms(
    "stop quit start longer new rule policy switch move go ahead ok fine allowed feel free add run"
)


def reverses(remark: Remark, said: Stance, claim: Claim, guidance: Guidance) -> bool:
    """Whether it is an unqualified order for the very opposite of the note's main rule."""
    rule = claim.stance
    if not claim.is_main or said.wanted == rule.wanted or min(said.force, rule.force) < Force.PLAIN:
        return False
    if said.is_inferred or said.is_lapsing or rule.is_lapsing or "(" in remark.sentence:
        return False
    if remark.may_be_temporary:
        return False
    # Only marker words are read in these scripts, which is too little to prove anything.
    if is_unspaced(remark.sentence):
        return False
    is_allowed_somewhere = any(
        other.stance.wanted == said.wanted and said.terms <= other.stance.terms
        for other in guidance.claims
    )
    text = spelled_out(remark.sentence)
    return (
        not is_allowed_somewhere
        and _is_opposite(said, rule, lasts=bool(_LASTS.search(text)))
        and _is_unqualified(text, said, rule, guidance)
    )


def withdraws(remark: Remark, claim: Claim) -> bool:
    """Whether it says to forget the rule, and names just what the rule is about."""
    is_order = _WITHDRAWS.fullmatch(spelled_out(remark.sentence))
    return bool(is_order) and not remark.may_be_temporary and remark.retracted == claim.stance.core


def _is_opposite(said: Stance, rule: Stance, lasts: bool) -> bool:
    """Whether both are about the same thing, in the same words and on the same occasions."""
    if not terms_of(said.matter) - _FRAME_WORDS <= terms_of(rule.matter):
        return False
    if said.terms == rule.terms and _occasions(said) == _occasions(rule):
        # "Push it" is an order for the moment, which leaves "never push" standing.
        is_ban = not said.wanted and (len(said.terms) > 1 or chooses(said))
        return lasts or said.force == Force.CHANGE or is_ban
    # A lasting ban covers every case, but leave to do a thing may be meant for another one.
    is_ban = not said.wanted and (lasts or chooses(said))
    return is_ban and rule.core <= said.terms <= rule.terms and _occasions(said) <= _occasions(rule)


def _occasions(stance: Stance) -> set[str]:
    """Its prepositions, which tell "test before merging" from "test after merging"."""
    return set(PREPOSITION.findall(f"{stance.matter} {stance.occasion}"))


def _is_unqualified(text: str, said: Stance, rule: Stance, guidance: Guidance) -> bool:
    """Whether nothing else in the sentence can limit the order to a part of the rule."""
    if _EXCEPTS.search(text):
        return False
    clauses = split_clauses(LASTING.sub("", _REASON_FIRST.sub("", text)), _CLAUSE_END)
    at = next((at for at, clause in enumerate(clauses) if said.core <= topic_terms(clause)), None)
    if at is None or any(PREPOSITION.match(clause) for clause in clauses[at + 1 :]):
        return False
    order = " ".join(clauses[: at + 1])
    rivals = topic_terms(" ".join(CHOICES.rivals_of(rule.matter)))
    explained = guidance.headline | rivals | _FRAME_WORDS
    return topic_terms(order) <= explained and not _NARROWS.search(order)
