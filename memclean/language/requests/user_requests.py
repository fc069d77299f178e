"""Pick out of a message what the person asks for in their own voice, and means to last."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from memclean.language.requests import cjk
from memclean.language.requests.clauses import LASTING, stances_in
from memclean.language.requests.intent_patterns import Force
from memclean.language.requests.spelling import spelled_out, unquoted
from memclean.language.requests.stance import Stance
from memclean.language.splitting import split_sentences
from memclean.language.terms import Terms
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET

_REPORTS = (
    r"(?:says?|said|saying|writes|wrote|reads|thinks|suggest(?:s|ed)|recommend(?:s|ed)|claims"
    r"|told (?:me|us)|tells|(?<!be )(?<!being )asked|printed|prints|argues"
    r"|according to|quote|used to)"
)
_INTRODUCES = (
    rf"\b(?:{_REPORTS}|error|warning|output|log|comment|text|sentence|line|readme|docs?|example"
    r"|translate|proofread|following|message|string|title|from \w+|here is|here's"
    r"|(?<!remember )this)\b"
)
_PASTED = lazy_regex(
    r"^[ \t]*+(?:```|~~~).*?(?:^[ \t]*+(?:```|~~~)|\Z)|^[ \t]*+(?:>|//|# |\$ )[^\n]*+",
    re.DOTALL | re.MULTILINE,
)
_INTRODUCTION = lazy_regex(rf"{_INTRODUCES}[^:.\n]{{0,40}}:(?:\s++)(?:[^\n]++\n?)*+", re.IGNORECASE)
_QUESTION = lazy_regex(
    r"(?:^|, )(?:(?:so|and|but|ok|wait) )?(?:why|what|how|who|which|(?:should|shall|do|did|does|are"
    r"|is|have|were|would|will|can) (?:not )?(?:i|we|it|that|this|there)|(?:did|do|are|have) you)\b"
)
_REQUEST = lazy_regex(r"\b(?:can|could|would|will) (?:you|we please)\b")
_UNREAL = lazy_regex(
    r"\b(?:maybe|perhaps|might|someday|one day|eventually|wonder(?:ing)?|suppose|imagine|pretend"
    r"|hypothetically|consider(?:ing)?|tempted|not sure|thinking (?:of|about)"
    r"|(?<!fine )(?<!ok )(?<!mind )if"
    r"(?! (?:you|it|that|they) (?:want|like|need|prefer|helps?|makes?|is|are)\b| needed))\b"
)
_REPORTED = lazy_regex(rf"\b{_REPORTS}\b.*?(?:\bbut\b|$)")
_ONE_OFF = lazy_regex(
    r"(?<!not )(?<!not just )\b(?:(?:just |only )?this (?:once|time|one)|just once|one.(?:off|time)"
    r"|for (?:now|today|the moment|the time being|once|the next)|temporar(?:y|ily)|throwaway"
    r"|(?:is|as|make|making) (?:an|one) exception|exceptionally|special case"
    r"|(?:just|only) (?:for|in|on|here)|(?:this|that) \w+ only|(?:today|tonight) only"
    r"|this (?:case|instance|particular|specific|session)|still (?:stands|applies))\b"
)
# These limit an order, but only date a piece of news: "we moved to npm today".
_FOR_A_WHILE = lazy_regex(r"\b(?:today|tonight|right now|yet|this week|normally|usually)\b")
_OCCASION = lazy_regex(
    rf"{_FOR_A_WHILE.pattern}|\b(?:tomorrow|later|until|while|afterwards?|again (?:after|when|once)"
    r"|back (?:to it|after|when|once|in|on)|next \w+|for a"
    r"|this (?!is\b|was\b|repo|project|codebase|rule)\w+)\b"
)
_CHANGE_OF_MIND = lazy_regex(
    r"(?<!not )(?<!never )\b(?:changed? (?:of |my |our )(?:mind|plans?|heart|policy)|i was wrong"
    r"|new (?:rule|policy|convention)|(?:policy|rule) (?:change|update)|on second thoughts?"
    r"|(?:scratch|forget|ignore|disregard) (?:that|what i)|i take (?:it|that) back|i know i said)\b"
)
_HABIT = lazy_regex(
    r"\b(?:every\w*|each|whenever|whatever|wherever|as much as|back in|them back)\b"
)
_BARE_CHOICE = lazy_regex(r"(?:it is |only )?\S+(?: only| everywhere| it is)?")
_LIMIT = lazy_regex(r"\b(?:limit|max\w*|min\w*|length|width|timeout|threshold|default) is \d")
_PRONOUN = lazy_regex(
    r"(?:(?:us(?:e|ing)|add(?:ing)?|writ(?:e|ing)|includ(?:e|ing)|bring) )?(?:it|them|those|that)"
    r"(?: (?:back|everywhere|wherever|whenever|freely|as much|for (?:all|every))\b.*| ?$)"
)
_UNCLEAR_ANTECEDENT = lazy_regex(r"\b(?:you|than|instead)\b")
_REFERS_BACK = lazy_regex(r"\b(?:us(?:e|ing)|add(?:ing)?|writ(?:e|ing)|bring) (?:it|them|those)\b")
_RULE = r"(?:rule|policy|preference|instruction|guideline|convention|requirement|restriction|ban)s?"
_NAMED_RULE = (
    rf"(?:the|my|that|our|your) (?:(?:\w+ )?(?:{_RULE}|note|memory) (?:about|on|against|that)"
    rf" ([^,;:—]+?)|([^,;:—]+?) (?:{_RULE}|thing))"
)
_RETRACTIONS = [
    lazy_regex(pattern)
    for pattern in (
        r"(?<!not )(?<!never )\b(?:changed (?:my|our) mind|i was wrong|(?:scratch|forget|ignore"
        r"|disregard|take back|never ?mind) (?:what|everything) i (?:\w+ ){1,4}?)"
        r" ?(?:about|on|regarding) ([^,;:—]+)",
        r"(?:^|[,;:] |\b(?:can|please|just|us|are|so) )(?:forget|ignore|disregard|drop|scrap|lift"
        rf"|retire|remove|delete)(?:p?ing)? (?:about )?{_NAMED_RULE}(?=$|[,;:]| [—-]| from| i )",
        rf"\b{_NAMED_RULE} (?:no longer (?:applies|holds|stands)|does not apply any ?more"
        r"|(?:is|has been|was) (?:now )?(?:dead|gone|obsolete|outdated|out of date|lifted|over"
        r"|dropped|revoked|wrong|stale|no longer \w+))",
        r"\bi (?:\w+ )?(?:said|asked (?:for|you)|told you|wanted) ([^,;:—]+),? but\b"
        r"(?=.*\b(?:any ?more|no longer|outdated|changed|forget that|scratch that|was wrong"
        r"|(?:go ahead|you can|fine|ok) (?:now|from now on|going forward)))",
    )
]


class Remark(Struct, frozen=True):
    """A sentence in which the person asks for something that lasts."""

    sentence: str
    """As it was typed."""
    stances: tuple[Stance, ...]
    retracted: Terms
    may_be_temporary: bool
    """It does not say that it lasts, and a time or a task is named in it or beside it."""


def remarks_in(message: str, is_of_interest: Callable[[str], object]) -> Iterator[Remark]:
    """The standing requests in a message.

    Quotes, pastes, questions, hypotheses and one-off exceptions are left out.
    """
    own = _INTRODUCTION.sub("\n", unquoted(_PASTED.sub("", message)))
    sentences = [sentence for line in own.split("\n") for sentence in split_sentences(line)]
    for at, sentence in enumerate(sentences):
        if not is_of_interest(sentence):
            continue
        following = sentences[at + 1] if at + 1 < len(sentences) else ""
        if sentence.endswith(".") and _REFERS_BACK.search(following.lower()):
            sentence = f"{sentence} {following}"
        if not (asked := _asked_in(sentence)):
            continue
        text, stances, retracted = asked
        around = spelled_out(" ".join(sentences[max(at - 1, 0) : at + 2]))
        weighed = tuple(s for stance in stances if (s := _weighed(stance, text, around)).force)
        is_lasting = LASTING.search(text)
        if (weighed or retracted) and not _ONE_OFF.search(text if is_lasting else around):
            may_be_temporary = not is_lasting and bool(_OCCASION.search(around))
            yield Remark(sentence, weighed, retracted, may_be_temporary)


@lru_cache(maxsize=1024)
def _asked_in(sentence: str) -> tuple[str, list[Stance], Terms] | None:
    """A sentence spelled out, with its stances and the rule that it retracts, if it has any."""
    bullet = BULLET.match(sentence)
    text = spelled_out(sentence[bullet.end() if bullet else 0 :])
    if _is_idle(text, sentence):
        return None
    stances = _with_antecedents(list(stances_in(_REPORTED.sub(" ; ", text))))
    retracted = retracted_in(text)
    if retracted or any(s.force or _sets_value(s, text) for s in stances):
        return text, stances, retracted
    return None


def _is_idle(text: str, sentence: str) -> bool:
    if cjk.is_unspaced(text):
        return bool(cjk.ASIDE.search(sentence))
    is_asked = "?" in sentence[-3:] or bool(_QUESTION.search(text))
    return (is_asked and not _REQUEST.search(text)) or bool(_UNREAL.search(text))


def _with_antecedents(stances: list[Stance]) -> list[Stance]:
    """The stances with pronouns resolved, as in "pnpm is a pain, stop using it"."""
    for at, stance in enumerate(stances[1:], 1):
        before = stances[at - 1]
        is_open = not before.force and not _UNCLEAR_ANTECEDENT.search(before.matter)
        if is_open and _PRONOUN.fullmatch(stance.matter):
            subject = re.split(r" (?:is|are|keeps?) (?=\w)", before.matter)[0]
            stances[at] = replace(stance, matter=subject, is_inferred=True)
    return stances


def _weighed(stance: Stance, text: str, around: str) -> Stance:
    if cjk.is_unspaced(text) or stance.force == Force.CHANGE:
        return stance
    if not stance.force:
        return replace(stance, force=Force.GENERAL) if _sets_value(stance, text) else stance
    if LASTING.search(text) or _CHANGE_OF_MIND.search(around):
        return replace(stance, force=Force.CHANGE)
    if _FOR_A_WHILE.search(text):
        return replace(stance, force=Force.STATEMENT)
    is_habit = stance.force == Force.PLAIN and (
        LASTING.search(around) or _HABIT.search(text if stance.is_inferred else stance.matter)
    )
    return replace(stance, force=Force.GENERAL) if is_habit else stance


def _sets_value(stance: Stance, text: str) -> bool:
    """Whether it sets a value without an order, as "the limit is 120 now" does."""
    if not (stance.wanted and (" now" in text or LASTING.search(text))):
        return False
    is_choice = _BARE_CHOICE.fullmatch(stance.matter) and stance.choices
    return bool(is_choice or _LIMIT.search(stance.matter))


def retracted_in(text: str) -> Terms:
    """The subject of the rule that a `spelled_out` sentence withdraws, if any."""
    text = text.replace(". ", "; ")
    found = next(filter(None, (pattern.search(text) for pattern in _RETRACTIONS)), None)
    return Stance(found[found.lastindex or 0], False, Force.CHANGE).terms if found else frozenset()
