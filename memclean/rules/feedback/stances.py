"""What a sentence, in a note or from the person, wants and does not want."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from memclean.rules.feedback import unspaced
from memclean.rules.feedback.frames import VERBS, Force, framed
from memclean.text.similarity.amounts import Amount, amounts_in
from memclean.text.similarity.rivals import CHOICES, SETTINGS
from memclean.text.similarity.terms import Terms, terms_of

_LONGEST_SENTENCE = 600
_TERSE_WORDS = 6
"""So short a contrast is an order, even with no verb: "tabs, not spaces"."""
_QUOTED = re.compile(
    r'"(?:[^"\s]++ ){2}[^"]{0,600}+"|“(?:[^”\s]++ ){2}[^”]{0,600}+”|[「『][^」』]{6,600}+[」』]'
    r"|(?<!\w)['‘](?:\S{1,40}+ ){2}[^\n]{0,300}?['’](?!\w)|`(?:[^`\s]++ ){4}[^`\n]{0,300}+`"
)
_ELLIPSIS = "[…]"
_MARKUP = re.compile(r"\[\[[^\]]{0,200}\]\]|\]\([^)]{0,300}\)|\([^()]{0,200}\)|[*`\"“”]")
# `any` in backticks is a name, not the little word.
_LITTLE_NAME = re.compile(r"`([a-z]{2,6})`|\b(any)(?= types?\b)")
_SPELLINGS = {
    **{f"{verb}n{mark}t": f"{verb} not" for mark in ("'", "") for verb in
       ("do", "does", "did", "is", "are", "was", "should", "must", "have", "has", "would")},
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
    "let's": "let us", "lets": "let us", "it's": "it is", "its": "it is", "that's": "that is",
    "thats": "that is", "there's": "there is", "im": "i am", "ive": "i have", "id": "i would",
    "whole": "full", "entire": "full", "up to date": "updated", "on your own": "without asking",
    "u": "you", "pls": "please", "plz": "please", "w/o": "without", "gonna": "going to",
    "'m": " am", "'re": " are", "'ve": " have", "'d": " would", "'ll": " will",
}  # fmt: skip
_CONTRACTION = re.compile(
    r"'(?:m|re|ve|d|ll)\b|\b(?:" + "|".join(w for w in _SPELLINGS if w[0] != "'") + r")\b"
)

LASTING = re.compile(
    r"\b(?:from (?:now|here|today|this point)(?: on(?:wards?| out)?| forward)?"
    r"|(?:going|moving) forwards?"
    r"|any ?more|any longer|in (?:the )?future|for good|permanently|henceforth|these days|nowadays"
    r"|as of (?:now|today)|starting (?:now|today)|effective immediately|after all|by default)\b"
)
_AT_HAND = re.compile(
    r"\b(?:(?:this|that|these|those)\b(?! (?:project|repo|repository|codebase|team|rule|is|was|we|i"
    r"|you)\b)|here\b|there$|until|till)|#\d"
)
_FILLER = re.compile(
    r"\b(?:please|just|actually|really|honestly|totally|perfectly|completely|absolutely|simply"
    r"|definitely|basically|officially|also|still|now|again|instead(?! of)|either|anyway)\b"
)
_LEAD = re.compile(
    r"(?:(?:ok(?:ay)?(?! to)|and|so|but|then|hey|yeah|yes|yep|well|oh|btw|fyi|right|alright|nah"
    r"|i think|no(?= (?:use|do|you|we|i|let|keep|stop|never|always)\b))\b\s*)*"
)
_BREAK = re.compile(
    r"[;:]\s|,\s(?!(?:not|never|instead of|rather than|or) )|\s[—–-]+\s|—|\.{2,}"
    r"|\s(?=(?:because|since|cause|(?<!being )so(?! much| many)|but|now that|otherwise|even"
    r"|as (?:it|they|we|long)"
    r"|(?:it|that|they) (?:is|are|was|keeps?|does|did|takes?|makes?))\b)"
    r"|\s(?:and|then)\s(?=(?:do not|never|always|stop|just|let|no|we|i|you|skip|(?P<verb>"
    + "|".join(sorted(VERBS))
    + r"))\b)"
)
_CONDITION = re.compile(r"(?:when(?:ever)?|if|before|after|for|in|on|once|while|during|\w+ time)\b")
_REASON = re.compile(r"(?:because|since|cause|now that|which|otherwise|even|as)\b")
_SWAP = re.compile(
    r"\b(?:replac\w+|swap\w*)(?: out)? (?P<old>.+?) (?:with|for|by) (?P<new>.+)"
    r"|\b(?:switch|mov|migrat|chang|convert|port)\w* (?:.{0,40}? )??from (?P<was>.+?)"
    r" (?:back |over )?to (?P<is>.+)"
)
_CONTRAST = re.compile(
    r",? (?:instead of|rather than|in place of|as opposed to|in favou?r of)\b|, (?:not|never)\b"
    r"| (?:and|but) not\b|(?<=[^\s])(?P<bare> (?:not|over)\b)"
)
_GUARD = re.compile(r" (?:without|unless|until|till|(?P<only>only (?:when|if|after|with)))\b")
_PREPOSITION = re.compile(
    r"\b(?:in|on|for|at|to|into|from|with|via|by|against|before|after|when(?:ever)?|during|while"
    r"|if|as|about|across|inside|under|(?:every|each|any) ?time|that|where|whether|like)\b(?!-)"
)
_ALTERNATIVE = re.compile(rf" or (?!{_PREPOSITION.pattern})")
# Words that leave a rule's subject as wide as it was.
_EMPTY = terms_of(
    "add adding write put include create give run follow start leave go stick have take hit send "
    "provide insert append new directly straight everywhere always default code "
    "codebase repo work stuff time anymore plain regular normal old whatever completely entirely "
    "altogether generally usually normally freely explicitly first ahead kind sort bit lot "
    "yourself automatically necessary possible fine ok thanks rule"
)
ACTIONS = terms_of(" ".join(VERBS))
_ASKING = terms_of("ask")


@dataclass(frozen=True)
class Stance:
    matter: str
    wanted: bool
    force: Force
    occasion: str = ""
    """When it holds, if that was said in a clause of its own."""
    is_lapsing: bool = False
    """It gives way to a condition: "do not commit" in "do not commit unless asked"."""

    @cached_property
    def core(self) -> Terms:
        """What is wanted or not. A lone verb takes in what follows it: "commit to main"."""
        first, *rest = self._parts
        needs_more = self.is_lone_verb or not first
        return first | next(filter(None, rest), frozenset()) if needs_more else first

    @property
    def is_lone_verb(self) -> bool:
        first = self._parts[0]
        return len(first) == 1 and first <= ACTIONS and self.matter.split()[0] in VERBS

    @cached_property
    def _parts(self) -> list[Terms]:
        return [terms_of(part) - _EMPTY for part in _PREPOSITION.split(self.matter)]

    @cached_property
    def lead(self) -> Terms:
        """The first word of the core, which tells it apart: "force" in "force push"."""
        words = (terms_of(word) & self.core for word in re.split(r"[\s-]", self.matter))
        return next(filter(None, words), frozenset())

    @cached_property
    def name(self) -> Terms:
        """A word that stands for the whole matter, if there is one: a thing, or a banned act."""
        is_banned_act = not self.wanted and self.core == self.lead
        return self.lead if is_banned_act else self.lead - ACTIONS

    @cached_property
    def terms(self) -> Terms:
        return terms_of(f"{self.matter} {self.occasion}") - _EMPTY

    @cached_property
    def setting(self) -> Terms:
        return self.terms - self.core

    @cached_property
    def choices(self) -> dict[str, tuple[int, int]]:
        return CHOICES.named(self.matter)

    @cached_property
    def amounts(self) -> list[Amount]:
        return list(amounts_in(self.matter))

    @cached_property
    def places(self) -> set[tuple[int, int]]:
        return set(SETTINGS.named(f"{self.matter} {self.occasion}").values())


def words_of(text: str) -> Terms:
    """The terms that its stances may have, found quickly."""
    return terms_of(_with_names(text))


def unquoted(text: str) -> str:
    """Quoted words are somebody else's. One or two are only a name."""
    return _QUOTED.sub(_ELLIPSIS, text)


def spelled_out(sentence: str) -> str:
    text = sentence[:_LONGEST_SENTENCE].lower().replace("’", "'")
    text = _MARKUP.sub("", _with_names(text))
    return _CONTRACTION.sub(lambda word: _SPELLINGS[word[0]], text).strip(" .!?")


def stances_in(text: str) -> Iterator[Stance]:
    """In a sentence that is `spelled_out`."""
    if unspaced.is_unspaced(text):
        yield from (Stance(*clause) for clause in unspaced.framed_clauses(text))
        return
    occasion, last = "", None
    for written, verb in _clauses(text):
        clause = _bare(written)
        if _CONDITION.match(clause):
            occasion = clause
        elif clause and not _REASON.match(clause):
            stances = [s for s in _stances(clause, occasion) if _ELLIPSIS not in s.matter]
            # After "do not plan and wait", the waiting may be denied too; after
            # "they plan and wait", it is no order.
            is_unclear = last and not last.wanted and last.force < Force.CHANGE
            if verb and last and (not last.force or (is_unclear and verb != "use")):
                continue
            for last in stances:
                yield replace(last, force=_reach(last.force, written))


def _reach(force: Force, clause: str) -> Force:
    if force in (Force.STATEMENT, Force.CHANGE):
        return force
    is_news = "no longer" in clause or (force == Force.GENERAL and " now" in clause)
    if is_news or LASTING.search(clause):
        return Force.CHANGE
    return Force.PASSING if _AT_HAND.search(clause) else force


def _with_names(text: str) -> str:
    return _LITTLE_NAME.sub(_as_name, text) if "`" in text or "any type" in text else text


def _as_name(found: re.Match[str]) -> str:
    name = found[1] or found[2]
    return name if terms_of(name) else f"{name}0"


def _clauses(text: str) -> Iterator[tuple[str, str | None]]:
    """Each with its verb, if it is a further one that "and" joins on."""
    start, verb = 0, None
    for cut in _BREAK.finditer(text):
        yield text[start : cut.start()], verb
        start, verb = cut.end(), cut["verb"]
    yield text[start:], verb


def _bare(clause: str) -> str:
    clause = re.sub(r"\b(is|are|am|will|should|must) no longer\b", r"\1 not", clause)
    clause = _FILLER.sub("", LASTING.sub("", clause.replace("no longer", "do not")))
    clause = " ".join(clause.split())
    return _LEAD.sub("", clause, count=1)


def _stances(clause: str, occasion: str) -> Iterator[Stance]:
    if swap := _SWAP.search(clause):
        lead = framed(clause[: swap.start()] + "use")
        is_news = clause.startswith(("we ", "i ")) and lead.wanted
        force = Force.CHANGE if is_news else lead.force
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
        if guard[0] != " without" or _ASKING <= terms_of(head[guard.end() :]):
            yield Stance(matter, not is_required, force, occasion, is_lapsing=True)
        return
    # To name the alternative is to make a choice, and not only to hand out a task.
    is_terse = ", not " in clause and len(clause.split()) <= _TERSE_WORDS
    if other and (force or is_terse):
        force = max(force, Force.GENERAL)
    for option in _ALTERNATIVE.split(matter):
        yield Stance(option, wanted, force, occasion)
    if other and (wanted or "favo" in clause):
        for option in _ALTERNATIVE.split(other):
            yield Stance(option, not wanted, force, occasion)


def _contrasted(clause: str) -> tuple[str, str]:
    """What is chosen, and what it is chosen over."""
    for cut in _CONTRAST.finditer(clause):
        head = clause[: cut.start()]
        is_choice = head.startswith("use ") if cut[0] == " not" else "prefer" in head
        if not cut["bare"] or is_choice:
            return head, clause[cut.end() :]
    return clause, ""
