"""The ways in which English says that something is wanted, or is not."""

import re
from enum import IntEnum
from typing import NamedTuple

from memclean.text.similarity.vocabulary import word_set


class Force(IntEnum):
    """How far beyond the task at hand some words reach."""

    STATEMENT = 0
    """They ask for nothing."""
    PASSING = 1
    """"Mock it here"."""
    PLAIN = 2
    """"Use npm"."""
    GENERAL = 3
    """"Never squash", "emojis are fine"."""
    CHANGE = 4
    """"Stop squashing", "we moved to npm"."""


class Framed(NamedTuple):
    matter: str
    """The clause without its frame."""
    wanted: bool
    force: Force


VERBS = word_set("""
    add address amend annotate answer apply archive ask assert assume auto batch branch break
    bring build bump bundle call capitalize capitalise catch change check checkout cherry choose
    cite clean clear close combine comment commit compile configure confirm consult convert copy
    cover create cut declare default define delegate delete deploy describe do document draft edit
    enable end enforce explain export fetch file finish fix flag follow force format generate get
    give go group handle hardcode hit implement import include indent inline install keep label
    leave let limit link lint list load log maintain make mark mention merge migrate mock modify
    move name notify offer open parallelize parallelise pass pause pick pin plan post prefix present
    print proceed propose provide publish pull push put raise read rebase rebuild refactor reformat
    release rely rename reply report request require respond restart return reuse review rewrite
    run save search send separate set ship show sign sort spawn spell split squash stage start stash
    stay stick store stub suggest summarise summarize switch sync tag take talk target tell test
    throw touch track translate treat type update upgrade use validate verify wait warn work wrap
    write be
""")

_WE = (
    r"(?:i|we|(?:the |our |my )?(?:\w+ )?(?:team|user)|(?:the|this|our) (?:project|repo|codebase))"
)
_HAVE = r"(?: (?:am|are|is|have|has|will|be|been|all|going to))*"
_MOVE = r"(?:switch|mov|migrat|chang|revert|go|w[ae]nt|gon|transition)(?:e|ed|ing|ne)?(?: \w+)??"
_GIVE_UP = (
    r"(?:drop|ditch|abandon|retir|stop|quit|kill|scrap|deprecat|ban|remov)(?:[pn]?(?:ed|ing))"
)
_FINE = (
    r"ok|okay|fine|alright|allowed|permitted|acceptable|welcome|encouraged|preferred|required"
    r"|mandatory|needed|necessary|wanted|better|good to go|fair game|a must|back|worth it"
    r"|the (?:new )?(?:standard|default|norm|convention|way(?: to go| forward)?)|what (?:i|we) \w+"
)
_UNWANTED = (
    r"forbidden|banned|prohibited|disallowed|discouraged|off.limits|optional|unnecessary|overkill"
    r"|pointless|useless|noise|churn|gone|dead|out|history|deprecated|retired|obsolete|dropped"
    r"|(?:being|getting) (?:phased out|dropped|removed|retired|replaced)|a (?:waste|mistake|pain)"
)

# Each opens a clause, and may be followed by another: "you can" "stop" "skipping" tests.
_OPENERS: list[tuple[str, bool, Force]] = [
    (r"(?:do not|never) (?:forget|fail|hesitate|be afraid)(?: to| about)?", False, Force.PLAIN),
    (r"(?:remember|be sure|make sure|try|continue)(?: to| that)?(?: you)?", False, Force.PLAIN),
    (r"(?:can|could|would|will) (?:you|we)|let us|go ahead and|time to", False, Force.PLAIN),
    (r"(?:you|we|i) (?:do not|never) (?:ever )?(?:need|have)(?: you)? to", True, Force.GENERAL),
    (r"(?:there is )?(?:no|not any) (?:need|point|reason)(?: to| for| in)?", True, Force.GENERAL),
    (r"do not (?:bother|worry|need)(?: with| about| to)?", True, Force.GENERAL),
    (rf"{_WE} (?:do not|does not|never) (?:want|like|need|care|use|do|require|follow|allow)"
     r"(?: about| for| you)?(?: to)?", True, Force.GENERAL),
    (rf"{_WE} (?:do not|does not) mind(?: if| you)*", False, Force.GENERAL),
    (rf"{_WE}{_HAVE} not(?: going to| be)?(?= (?:using|doing|use|do)\b)", True, Force.GENERAL),
    (rf"{_WE}{_HAVE} (?:hates?|dislikes?|(?:tired|sick) of)", True, Force.GENERAL),
    (rf"{_WE}(?: would)? (?:prefers?|rather)(?: it if| that)?(?: you)?(?: to)?", False, Force.GENERAL),
    (rf"{_WE}(?: would| do)? (?:wants?|likes?|love|expects?|needs?(?= you| to))(?: you| us)?(?: to)?",
     False, Force.PLAIN),
    (rf"{_WE}{_HAVE} (?:decided|agreed)(?: to| on| that)?", False, Force.CHANGE),
    (rf"(?:{_WE}{_HAVE} )?(?:{_MOVE} (?:away from|off(?: of)?)|done with|getting rid of|got rid of"
     r"|(?:giving|gave) up on|phasing out)", True, Force.CHANGE),
    (rf"{_WE}{_HAVE} (?:{_MOVE}(?: back| over)? (?:to|with)|back (?:on|to)|adopt(?:ed|ing)"
     r"|(?:standardi[sz]|settl)(?:ed|ing) on)", False, Force.CHANGE),
    (r"(?:switch(?:ed|ing)?(?: \w+)??(?: back| over)?|(?:go(?:ing)? |revert )?back) to",
     False, Force.CHANGE),
    (rf"{_WE}{_HAVE} {_GIVE_UP}", True, Force.CHANGE),
    (rf"(?:we|the team|this project|this repo){_HAVE} (?:uses?|using|allow|require)", False, Force.GENERAL),
    (r"we (?:do not|never)", True, Force.GENERAL),
    (r"we(?= always)|we will", False, Force.PLAIN),
    (r"(?:you|we) (?:should|must|need to|have to)", False, Force.GENERAL),
    (r"(?:you|we) (?:can|may)", False, Force.PLAIN),
    (r"feel free to|(?:you are|it is) (?:allowed|free|welcome|fine|ok|okay|safe|better)"
     r"(?: for you)? to|you have (?:my )?permission to|(?:ok|fine) to", False, Force.GENERAL),
    (r"(?:you are|it is) not (?:allowed|fine|ok|okay|necessary|required) to", True, Force.GENERAL),
    (r"always|prefer|default to|only(?= use)|stick (?:to|with)", False, Force.GENERAL),
    (r"never|do not ever|avoid(?:ing)?|refrain from", True, Force.GENERAL),
    (r"(?:stop|quit|cease)(?= \w+ing\b| \w+-\w+ing\b| with)(?: with)?|no more|enough(?: with| of)"
     r"|ditch|abandon|retire", True, Force.CHANGE),
    (r"(?:start|resume|begin)(?= \w+ing\b)|bring back", False, Force.CHANGE),
    (r"do not|not|no|skip(?:ping)?|omit(?:ting)?|drop(?:ping)?|remov(?:e|ing)|get rid of|cut"
     r"|leav(?:e|ing) (?:out|off)|forget(?: about)?|lose|disable|turn off", True, Force.PLAIN),
]  # fmt: skip
_OPENER = re.compile(
    "(?:" + "|".join(f"({pattern})" for pattern, _, _ in _OPENERS) + r")(?![\w-])\s*"
)
_VERDICT = re.compile(
    rf" (?:is|are|was|has been|have been) (?P<not>not |never )?(?:(?P<fine>{_FINE})|{_UNWANTED})"
    r"(?= (?:in|on|for|at|when|with|to|by|of|and)\b|$)|(?P<idle> (?:not )?(?:needed|required))$"
)
_DUTY = re.compile(
    r" (?:(?:should|must|shall|may|can(?= be| go))(?: always)?(?P<not> not| never)?"
    r"|(?P<waived>(?:do|does) not (?:need|have))|(?:needs?|has|have)(?= to)|needs|requires)"
    r"(?: to)?(?: be| have)?\b"
)
_PUT_AWAY = re.compile(r"^(?:leave|keep|turn|take|rip) (.{1,60}?) (?:out|off)\b")
_DENIAL = re.compile(r"\b(?:not|never|no)\b")
_PERSON = re.compile(r"(?:i|you|he|she|they|it|that|this|there|who|what)\b")


def framed(clause: str) -> Framed:
    """The clause is in lower case, with contractions spelled out and filler gone."""
    wanted, force = True, Force.STATEMENT
    while opener := _OPENER.match(clause):
        _, denies, reach = _OPENERS[(opener.lastindex or 1) - 1]
        clause, wanted, force = clause[opener.end() :], wanted != denies, max(force, reach)
    if away := _PUT_AWAY.match(clause):
        return Framed(away[1] + clause[away.end() :], not wanted, max(force, Force.PLAIN))
    if not _PERSON.match(clause) and (judged := _judged(clause, wanted, force)):
        return judged
    if not force and clause.partition(" ")[0].partition("-")[0] in VERBS:
        force = Force.STATEMENT if _IS_TOLD.search(clause) else Force.PLAIN
    return Framed(clause, wanted and bool(force or not _DENIAL.search(clause)), force)


_IS_TOLD = re.compile(r"^(?:\S+ ){1,3}(?:is|are|was|were|has|does|did|\w{3,}ed$)")


def _judged(clause: str, wanted: bool, force: Force) -> Framed | None:
    """The matter comes first: "emojis are fine", "tests must not sleep"."""
    if verdict := _VERDICT.search(clause):
        is_good = "not" not in verdict["idle"] if verdict["idle"] else bool(verdict["fine"])
        wanted = wanted == (is_good != bool(verdict["not"]))
    elif not force and (verdict := _DUTY.search(clause)):
        wanted = not (verdict["not"] or verdict["waived"])
    else:
        return None
    matter = f"{clause[: verdict.start()]} {clause[verdict.end() :]}"
    return Framed(matter, wanted, max(force, Force.GENERAL))
