"""Cut a sentence into clauses, and read the stances that they take."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from memclean.language.requests import cjk
from memclean.language.requests.intent_patterns import VERBS, Force, framed
from memclean.language.requests.spelling import ELLIPSIS
from memclean.language.requests.stance import PREPOSITION, Stance
from memclean.language.requests.synonyms import topic_terms
from memclean.language.splitting import CLAUSE_END
from memclean.text.lazy_regex import lazy_regex

_TERSE_WORDS = 6
"""So short a contrast is an order, even with no verb: "tabs, not spaces"."""
LASTING = lazy_regex(
    r"\b(?:from (?:now|here|today|this point)(?: on(?:wards?| out)?| forward)?"
    r"|(?:going|moving) forwards?"
    r"|any ?more|any longer|in (?:the )?future|for good|permanently|henceforth|these days|nowadays"
    r"|as of (?:now|today)|starting (?:now|today)|effective immediately|after all|by default)\b"
)
_AT_HAND = lazy_regex(
    r"\b(?:(?:this|that|these|those)\b(?! (?:project|repo|repository|codebase|team|rule|is|was|we|i"
    r"|you)\b)|here\b|there$|until|till)|#\d"
)
_FILLER = lazy_regex(
    r"\b(?:please|just|actually|really|honestly|totally|perfectly|completely|absolutely|simply"
    r"|definitely|basically|officially|also|still|now|again|instead(?! of)|either|anyway)\b"
)
_LEAD = lazy_regex(
    r"(?:(?:ok(?:ay)?(?! to)|and|so|but|then|hey|yeah|yes|yep|well|oh|btw|fyi|right|alright|nah"
    r"|i think|no(?= (?:use|do|you|we|i|let|keep|stop|never|always)\b))\b\s*)*"
)
# An order is also parted from its reason, and from the next order, but not from its alternative.
_BREAK = lazy_regex(
    rf"(?!, (?:not|never|instead of|rather than|or) )\s?(?:{CLAUSE_END.pattern})\s?|\.\s|\.{{2,}}"
    r"|\s(?=(?:because|since|cause|(?<!being )(?<!be )so(?! much| many)|but|now that|otherwise|even"
    r"|as (?:it|they|we|long)"
    r"|(?:it|that|they) (?:is|are|was|keeps?|does|did|takes?|makes?))\b)"
    r"|(?<!go ahead)\s(?:and|then)\s"
    r"(?=(?:do not|never|always|stop|just|let|no|we|i|you|skip|(?P<verb>"
    + "|".join(sorted(VERBS))
    + r"))\b)"
)
_CONDITION = lazy_regex(r"(?:when(?:ever)?|if|before|after|for|in|on|once|while|during|\w+ time)\b")
_REASON = lazy_regex(r"(?:because|since|cause|now that|which|otherwise|even|as)\b")
# People leave out the comma after a reason: "now that we have CI you can skip the tests".
_MAIN_CLAUSE = lazy_regex(
    r"\A((?:now that|since|because|given that) [^,;]+?) "
    r"(?=there is no|(?:you|we) (?:can|should|do not|no longer)|i (?:want|prefer|do not)|please)"
)
_SWAP = lazy_regex(
    r"\b(?:replac\w+|swap\w*|ditch\w*)(?: out)? (?P<old>.+?) (?:with|for|by) (?P<new>.+)"
    r"|\b(?:switch|mov|migrat|chang|convert|port)\w* (?:.{0,40}? )??from (?P<was>.+?)"
    r" (?:back |over )?to (?P<is>.+)"
)
_CONTRAST = lazy_regex(
    r",? (?:instead of|rather than|in place of|as opposed to|in favou?r of)\b|, (?:not|never)\b"
    r"| (?:and|but) not\b|(?<=[^\s])(?P<bare> (?:not|over)\b)"
)
_GUARD = lazy_regex(r" (?:without|unless|until|till|(?P<only>only (?:when|if|after|with)))\b")
_ALTERNATIVE = lazy_regex(rf" or (?!{PREPOSITION.pattern})")
_ASKING = topic_terms("ask")


def stances_in(text: str) -> Iterator[Stance]:
    """The stances that a `spelled_out` sentence takes."""
    if cjk.is_unspaced(text):
        yield from (Stance(*clause) for clause in cjk.framed_clauses(text))
        return
    occasion, last = "", None
    for written, verb in _clauses(_MAIN_CLAUSE.sub(r"\1, ", text)):
        condition, stances = _read(written, occasion)
        if condition:
            occasion = condition
        else:
            # After "do not plan and wait", the waiting may be denied too; after
            # "they plan and wait", it is no order.
            is_unclear = last and not last.wanted and last.force < Force.CHANGE
            if verb and last and (not last.force or (is_unclear and verb != "use")):
                continue
            yield from (reaching for _, reaching in stances)
            last = stances[-1][0] if stances else last


# People say "run the tests" and "commit" over and over.
@lru_cache(maxsize=4096)
def _read(written: str, occasion: str) -> tuple[str, tuple[tuple[Stance, Stance], ...]]:
    """The clause, if it is a condition; or its stances, each also with the force it reaches."""
    clause = _bare(written)
    if _CONDITION.match(clause):
        return clause, ()
    if not clause or _REASON.match(clause):
        return "", ()
    stances = (s for s in _stances(clause, occasion) if ELLIPSIS not in s.matter)
    return "", tuple((s, replace(s, force=_reach(s.force, written))) for s in stances)


def _reach(force: Force, clause: str) -> Force:
    if force in (Force.STATEMENT, Force.CHANGE):
        return force
    is_news = "no longer" in clause or (force == Force.GENERAL and " now" in clause)
    if is_news or LASTING.search(clause):
        return Force.CHANGE
    return Force.PASSING if _AT_HAND.search(clause) else force


def _clauses(text: str) -> Iterator[tuple[str, str | None]]:
    """The clauses of a sentence, each with its verb if "and" joins it on."""
    start, verb = 0, None
    for cut in _BREAK.finditer(text):
        yield text[start : cut.start()], verb
        start, verb = cut.end(), cut["verb"]
    yield text[start:], verb


def _bare(clause: str) -> str:
    if "no longer" in clause:
        clause = re.sub(r"\b(is|are|am|will|should|must) no longer\b", r"\1 not", clause)
    clause = _FILLER.sub("", LASTING.sub("", clause.replace("no longer", "do not")))
    clause = " ".join(clause.split())
    return _LEAD.sub("", clause, count=1)


def _stances(clause: str, occasion: str) -> Iterator[Stance]:
    if swap := _SWAP.search(clause):
        lead = framed(clause[: swap.start()] + "use")
        is_news = clause.startswith(("we ", "i ")) and lead.wanted
        force = Force.CHANGE if is_news else _as_choice(lead.force)
        yield Stance(swap["new"] or swap["is"], lead.wanted, force, occasion)
        yield Stance(swap["old"] or swap["was"], not lead.wanted, force, occasion)
        return
    head, other = _contrasted(clause)
    guard = _GUARD.search(head)
    matter, wanted, force = framed(head[: guard.start()] if guard else head)
    if guard:
        # "Never push without asking" wants the asking; "push without asking" does not.
        is_required = not wanted or bool(guard["only"])
        if is_required or guard[0] == " without":
            yield Stance(head[guard.end() :], is_required, force, matter)
        if guard[0] != " without" or topic_terms(head[guard.end() :]) >= _ASKING:
            yield Stance(matter, not is_required, force, occasion, is_lapsing=True)
        return
    if other:
        is_terse = ", not " in clause and len(clause.split()) <= _TERSE_WORDS
        force = _as_choice(max(force, Force.PLAIN) if is_terse else force)
    for option in _ALTERNATIVE.split(matter):
        yield Stance(option, wanted, force, occasion)
    if other and (wanted or "favo" in clause):
        for option in _ALTERNATIVE.split(other):
            yield Stance(option, not wanted, force, occasion, alternative=matter)


def _as_choice(force: Force) -> Force:
    """The force of words that name an alternative, which makes them a choice and not a task."""
    return max(force, Force.GENERAL) if force else force


def _contrasted(clause: str) -> tuple[str, str]:
    """What is chosen, and what it is chosen over."""
    for cut in _CONTRAST.finditer(clause):
        head = clause[: cut.start()]
        is_choice = head.startswith("use ") if cut[0] == " not" else "prefer" in head
        if not cut["bare"] or is_choice:
            return head, clause[cut.end() :]
    return clause, ""
