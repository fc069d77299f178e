"""Pick out of a message what the person asks for in their own voice, and means to last."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from memclean.rules.feedback import unspaced
from memclean.rules.feedback.frames import Force
from memclean.rules.feedback.stances import LASTING, Stance, spelled_out, stances_in
from memclean.text.similarity.terms import terms_of

_REPORTS = (
    r"(?:says?|said|saying|writes|wrote|reads|thinks|suggest(?:s|ed)|recommend(?:s|ed)|claims"
    r"|told (?:me|us)|tells|asked|printed|prints|argues|according to|quote|used to)"
)
_INTRODUCES = (
    rf"\b(?:{_REPORTS}|error|warning|output|log|comment|text|sentence|line|readme|docs?|example"
    r"|translate|proofread|following|message|string|title|from \w+|here is|here's|this)\b"
)
_NOT_OWN = re.compile(
    r"^[ \t]*+(?:```|~~~).*?(?:^[ \t]*+(?:```|~~~)|\Z)|^[ \t]*+(?:>|//|# |\$ )[^\n]*+"
    r'|"(?:[^"\s]++ ){2}[^"]{0,600}+"|“(?:[^”\s]++ ){2}[^”]{0,600}+”|[「『][^」』]{6,600}+[」』]'
    r"|(?<!\w)['‘](?:[^\s]++ ){2}[^\n]{0,300}?['’](?!\w)|`(?:[^`\s]++ ){4}[^`\n]{0,300}+`",
    re.DOTALL | re.MULTILINE,
)
_INTRODUCTION = re.compile(rf"{_INTRODUCES}[^:.\n]{{0,40}}:(?:\s++)(?:[^\n]++\n?)*+", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:[^.!?\n。！？]++|[.!?]++(?=[^\s.!?]))++[.!?。！？]*+")
_BULLET = re.compile(r"^(?:[-*•]|\d+\))\s+")

_QUESTION = re.compile(
    r"(?:^|, )(?:(?:so|and|but|ok|wait) )?(?:why|what|how|who|which|(?:should|shall|do|did|does|are"
    r"|is|have|were|would|will|can) (?:not )?(?:i|we|it|that|this|there)|(?:did|do|are|have) you)\b"
)
_REQUEST = re.compile(r"\b(?:can|could|would|will) (?:you|we please)\b")
_UNREAL = re.compile(
    r"\b(?:maybe|perhaps|might|someday|one day|eventually|wonder(?:ing)?|suppose|imagine|pretend"
    r"|hypothetically|consider(?:ing)?|tempted|not sure|thinking (?:of|about)"
    r"|if(?! (?:you|it|that|they) (?:want|like|need|prefer|helps?|makes?|is|are)\b| needed))\b"
)
_REPORTED = re.compile(rf"\b{_REPORTS}\b.*?(?:\bbut\b|$)")
_ONE_OFF = re.compile(
    r"(?<!not )(?<!not just )\b(?:(?:just |only )?this (?:once|time|one)|just once|one.(?:off|time)"
    r"|for (?:now|today|the moment|the time being|once|the next)|(?<!from )(?<!of )(?<!starting )today"
    r"|tonight|right now|yet|temporar(?:y|ily)|exception(?:ally)?|throwaway|special case|this week"
    r"|(?:just|only) (?:for|in|on|here)|(?:this|that) \w+ only|in this (?:case|instance)"
    r"|this (?:particular|specific|session)|normally|usually|(?:rule|that) still (?:stands|applies))\b"
)
_AT_HAND = re.compile(
    r"\b(?:(?:this|that|these|those)\b(?! (?:project|repo|repository|codebase|team|point|days|rule"
    r"|is|was|we|i|you))|here\b(?! on)|there$|until|till)|#\d"
)
_CHANGE_OF_MIND = re.compile(
    r"(?<!not )(?<!never )\b(?:changed? (?:of |my |our )(?:mind|plans?|heart|policy)|i was wrong"
    r"|new (?:rule|policy|convention)|(?:policy|rule) (?:change|update)|on second thoughts?"
    r"|(?:scratch|forget|ignore|disregard) (?:that|what i)|i take (?:it|that) back|i know i said)\b"
)
_RULE = r"(?:rule|policy|preference|instruction|guideline|convention|requirement|restriction|ban)s?"
_RETRACTIONS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!not )(?<!never )\b(?:changed (?:my|our) mind|i was wrong|(?:scratch|forget|ignore"
        r"|disregard|take back|never ?mind) (?:what|everything) i (?:\w+ ){1,4}?)"
        r" ?(?:about|on|regarding) ([^,;:—]+)",
        r"(?:^|[,;:] |\b(?:can|please|just|us|are|so) )(?:forget|ignore|disregard|drop|scrap|lift|retire"
        rf"|remove|delete)(?:p?ing)? (?:about )?(?:the|my|that|our|your) (?:([^,;:—]+?) (?:{_RULE}|thing)"
        rf"(?=$|[,;:]| [—-]| from| i )|(?:\w+ )?(?:{_RULE}|note|memory) (?:about|on|against|that) ([^,;:—]+))",
        rf"\b(?:the|that|my|our) (?:([^,;:—]+?) {_RULE}|(?:\w+ )?(?:{_RULE}|note|memory) (?:about|on|against)"
        r" ([^,;:—]+?)) (?:no longer (?:applies|holds|stands)|does not apply any ?more"
        r"|(?:is|has been|was) (?:now )?(?:dead|gone|obsolete|outdated|out of date|lifted|over|dropped"
        r"|revoked|wrong|stale|no longer \w+))",
    )
]
_PRONOUN = re.compile(r"(?:us(?:e|ing)|add(?:ing)?|writ(?:e|ing)|includ(?:e|ing))? ?(?:it|them)\b")


@dataclass(frozen=True)
class Remark:
    sentence: str
    """As it was typed."""
    stances: tuple[Stance, ...]
    retracted: Stance | None
    """The subject of a rule that it withdraws, whichever way the rule went."""


def remarks_in(message: str, is_of_interest: Callable[[str], bool]) -> Iterator[Remark]:
    """Quotes, pastes, questions, hypotheses and one-off exceptions are left out."""
    own = _NOT_OWN.sub(" … ", message)
    if ":" in own:
        own = _INTRODUCTION.sub("\n", own)
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(own)]
    for at, sentence in enumerate(sentences):
        if not is_of_interest(sentence):
            continue
        text = spelled_out(_BULLET.sub("", sentence))
        if _is_idle(text, sentence):
            continue
        stances = _with_antecedents(list(stances_in(_REPORTED.sub(" ; ", text))))
        retracted = _retracted(text)
        if (
            retracted
            or any(stance.force for stance in stances)
            or " now" in text
            or LASTING.search(text)
        ):
            around = spelled_out(" ".join(sentences[max(at - 1, 0) : at + 2]))
            if not _ONE_OFF.search(text if LASTING.search(text) else around):
                weighed = (_weighed(stance, text, around) for stance in stances)
                yield Remark(sentence, tuple(s for s in weighed if s.force), retracted)


def _is_idle(text: str, sentence: str) -> bool:
    if unspaced.is_unspaced(text):
        return bool(unspaced.ASIDE.search(sentence))
    is_asked = "?" in sentence[-3:] or bool(_QUESTION.search(text))
    return (is_asked and not _REQUEST.search(text)) or bool(_UNREAL.search(text))


def _retracted(text: str) -> Stance | None:
    for pattern in _RETRACTIONS:
        if found := pattern.search(text):
            return Stance(found[found.lastindex or 0], False, Force.CHANGE)
    return None


def _with_antecedents(stances: list[Stance]) -> list[Stance]:
    """In "pnpm is a pain, stop using it", the pronoun stands for the clause before."""
    for at, stance in enumerate(stances[1:], 1):
        before = stances[at - 1].matter
        if _PRONOUN.fullmatch(stance.matter.strip()) and not before.startswith("you"):
            stances[at] = replace(stance, matter=re.split(r" (?:is|are|keeps?) ", before)[0])
    return stances


def _weighed(stance: Stance, text: str, around: str) -> Stance:
    if unspaced.is_unspaced(text) or stance.force == Force.CHANGE:
        return stance
    if not stance.force:
        # "The limit is 120 now" and "tabs from now on" set a rule without asking for anything.
        is_news = text.endswith(" now") or " now," in text or bool(LASTING.search(text))
        is_setting = stance.choices or any(map(str.isdigit, stance.matter))
        is_short = len(terms_of(stance.matter)) <= 3 and not stance.matter.startswith(("you", "i "))
        is_rule = (
            is_news and is_setting and is_short and stance.wanted and _VALUE.search(stance.matter)
        )
        return replace(stance, force=Force.GENERAL) if is_rule else stance
    if LASTING.search(text) or _CHANGE_OF_MIND.search(around):
        return replace(stance, force=Force.CHANGE)
    if _AT_HAND.search(f"{stance.matter} {stance.occasion}"):
        return replace(stance, force=Force.PASSING)
    is_habit = LASTING.search(around) or _HABIT.search(text)
    return replace(stance, force=Force.GENERAL) if is_habit else stance


_VALUE = re.compile(r"^\S+$|\b(?:is|are) \S+(?: \w+)?$")
_HABIT = re.compile(r"\b(?:every\w*|each|all|whenever|whatever|always|as much as|now|again|back)\b")
