"""The ways in which English says that something is wanted, or is not."""

from enum import IntEnum
from typing import NamedTuple

from memclean.language.word_lists import NEGATION
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import word_set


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
    """A clause, read as wanting something or not."""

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

_WE = r"(?:i|we|(?:the |our |my )?(?:team|user)|(?:the|this|our) (?:project|repo|codebase))"
_HAVE = r"(?: (?:am|are|is|have|has|will|be|been|all|going to))*"
_MOVE = r"(?:switch|mov|migrat|chang|revert|upgrad|go|went|transition)(?:e|ed|ing|ne)?(?: \w+)??"
_GIVE_UP = (
    r"(?:drop|ditch|abandon|retir|stop|quit|kill|scrap|deprecat|ban|remov)(?:[pn]?(?:ed|ing))"
)
_PART_WITH = r"done with|(?:getting|got) rid of|(?:giving|gave) up on|phasing out"
_TAKE_UP = (
    r"back (?:on|to)|adopt(?:ed|ing)|(?:standardi[sz]|settl)(?:ed|ing) on|on(?= \S+(?: \d+)?$)"
    r"|(?:lower|rais|bump|increas|reduc|relax)ed|started(?= \w+ing)"
)
_CARE = r"(?:want|like|need|care|use|do|require|follow|allow)"
_WISH = r"(?:wants?|likes?|love|expects?|needs?(?= you| to))"
_LEAVE = r"(?:allowed|cleared|free|welcome|fine|ok|okay|safe|better)(?: for you)? (?:to|if you)"
_FINE = (
    r"ok|okay|fine|alright|allowed|permitted|acceptable|welcome|encouraged|preferred|required"
    r"|mandatory|needed|necessary|wanted|better|good to go|fair game|a must|back|enough"
    r"|worth it|(?<=not )used"
    r"|the (?:new )?(?:standard|default|norm|convention|way(?: to go| forward)?)|what (?:i|we) \w+"
)
_UNWANTED = (
    r"forbidden|banned|prohibited|disallowed|discouraged|off.limits|optional|unnecessary|overkill"
    r"|pointless|useless|noise|churn|gone|dead|out|history|deprecated|retired|obsolete|dropped"
    r"|(?:being|getting) (?:phased out|dropped|removed|retired|replaced)|a (?:waste|mistake|pain)"
)

_PLAIN, _GENERAL, _CHANGE = Force.PLAIN, Force.GENERAL, Force.CHANGE
_FOR, _AGAINST = False, True

# Each opens a clause, and may be followed by another: "you can" "stop" "skipping" tests.
# The first that fits is taken.
_OPENERS: list[tuple[bool, Force, str]] = [
    (_FOR, _PLAIN, r"(?:do not|never) (?:forget|fail|hesitate|be afraid)(?: to| about)?"),
    (_FOR, _PLAIN, r"(?:remember|be sure|make sure|try|continue)(?: to| that)?(?: you)?"),
    (_FOR, _PLAIN, r"(?:can|could|would|will) (?:you|we)|let us|go ahead and|time to"),
    (_AGAINST, _GENERAL, r"(?:you|we|i) (?:do not|never) (?:ever )?(?:need|have)(?: you)? to"),
    (_AGAINST, _GENERAL, r"(?:there is )?no (?:need|point|reason)(?: for you)?(?: to| for| in)?"),
    (_AGAINST, _GENERAL, r"do not (?:bother|worry|need)(?: with| about| to)?"),
    (_AGAINST, _GENERAL, rf"{_WE} (?:do not|does not|never) {_CARE}(?: about| for| you)?(?: to)?"),
    (_FOR, _GENERAL, rf"{_WE} (?:do not|does not) mind(?: if| you)*"),
    (_FOR, _GENERAL, rf"{_WE}{_HAVE} (?:fine|ok|okay|happy|good) (?:with(?: you)?|for you to)"),
    (_AGAINST, _GENERAL, rf"{_WE}{_HAVE} not(?: going to| be)?(?= (?:using|doing|use|do)\b)"),
    (_AGAINST, _GENERAL, rf"{_WE}{_HAVE} (?:hates?|dislikes?|(?:tired|sick) of)"),
    (_FOR, _GENERAL, rf"{_WE}(?: would)? (?:prefers?|rather)(?: it if| that)?(?: you)?(?: to)?"),
    (_FOR, _PLAIN, rf"{_WE}(?: would| do)? {_WISH}(?: you| us)?(?: to(?: see)?)?"),
    (_FOR, _CHANGE, rf"{_WE}{_HAVE} (?:decided|agreed)(?: to| on| that)?"),
    (_AGAINST, _CHANGE, rf"(?:{_WE}{_HAVE} )?(?:{_MOVE} (?:away from|off(?: of)?)|{_PART_WITH})"),
    (_FOR, _CHANGE, rf"{_WE}{_HAVE} (?:{_MOVE}(?: back| over)? (?:to|with)|{_TAKE_UP})"),
    (_FOR, _CHANGE, r"(?:switch(?:ed|ing)?(?: \w+)??(?: back| over)?|(?:go(?:ing)? )?back) to"),
    (_AGAINST, _CHANGE, rf"{_WE}{_HAVE} {_GIVE_UP}"),
    (_FOR, _GENERAL, rf"(?:we|the team|this project|this repo){_HAVE} (?:uses?|using|allow)"),
    (_AGAINST, _GENERAL, r"we (?:do not|never)"),
    (_FOR, _PLAIN, r"we(?= always)|we will|we are going to|(?:you|we) (?:can|may)"),
    (_FOR, _GENERAL, r"(?:you|we) (?:should|must|need to|have to)|feel free to|(?:ok|fine) to"),
    (_FOR, _GENERAL, rf"(?:you are|it is) {_LEAVE}|you have (?:my )?permission to"),
    (_AGAINST, _GENERAL, rf"(?:you are|it is) not (?:{_LEAVE}|(?:necessary|required) to)"),
    (_FOR, _GENERAL, r"always|prefer|default to|only(?= use)|stick (?:to|with)"),
    (_AGAINST, _GENERAL, r"never(?! \w+[^e]ed\b)|do not ever|avoid(?:ing)?|refrain from"),
    (_AGAINST, _CHANGE, r"(?:stop|quit|cease)(?= [\w-]+ing\b)|(?:stop|enough) (?:with|of)"),
    (_AGAINST, _CHANGE, r"no more|ditch|abandon|retire"),
    (_FOR, _CHANGE, r"(?:start|resume|begin)(?= \w+ing\b)|bring back"),
    (_AGAINST, _PLAIN, r"do not|not|skip(?:ping)?|omit(?:ting)?|drop(?:ping)?|remov(?:e|ing)"),
    (_AGAINST, _PLAIN, r"get rid of|cut|(?:leav(?:e|ing)|take|rip|turn) (?:out|off)"),
    (_AGAINST, _PLAIN, r"forget(?: about)?|lose"),
    (_FOR, Force.PASSING, r"we are doing"),
    # "No tests in the commit" may as well be a complaint.
    (_AGAINST, Force.PASSING, r"no"),
]
_OPENER = lazy_regex(
    "(?:" + "|".join(f"({pattern})" for _, _, pattern in _OPENERS) + r")(?![\w-])\s*"
)
_VERDICT = lazy_regex(
    rf" (?:is|are|was|has been|have been) (?P<not>not |never )?(?:(?P<fine>{_FINE})|{_UNWANTED})"
    r"(?= (?:in|on|for|at|when|with|to|by|of|and|under|as|here|too)\b|$)"
    r"|(?P<idle> (?:not )?(?:needed|required))$"
)
_DUTY = lazy_regex(
    r" (?:(?:should|must|shall|may|can(?= be| go))(?: always)?(?P<not> not| never)?"
    r"|(?P<waived>(?:do|does) not (?:need|have))|(?:needs?|has|have)(?= to)|needs|requires)"
    r"(?: to)?(?: be| have)?\b"
)
_PUT_AWAY = lazy_regex(r"^(?:leave|keep|turn|take|rip) (.{1,60}?) (?:out|off)\b")
# "Commit hooks are slow" opens like an order, but is none.
_IS_TOLD = lazy_regex(r"(?:\S+ ){1,3}(?:(?:is|are|was|were|has|does|did)\b|\w{3,}ed$)")
# A verb that is not listed shows by what follows it: "grep the sources".
_TAKES_OBJECT = lazy_regex(
    r"(?!(?:i|we|you|they|he|she|it|that|all|of|with|to|at|by|from|like|only|or|had|got|saw)\b)"
    r"[a-z]{3,}(?<!ed)(?<!ing)(?<![^s]s)(?: for)? (?:the|an?|all|every|each|any) "
)
_PERSON = lazy_regex(r"(?:i|you|he|she|they|it|that|this|there|who|what)\b")


def framed(clause: str) -> Framed:
    """Read what a clause wants. It is in lower case, spelled out and without filler."""
    wanted, force = True, Force.STATEMENT
    while opener := _OPENER.match(clause):
        denies, reach, _ = _OPENERS[(opener.lastindex or 1) - 1]
        clause, wanted, force = clause[opener.end() :], wanted != denies, max(force, reach)
    if away := _PUT_AWAY.match(clause):
        return Framed(away[1] + clause[away.end() :], not wanted, max(force, Force.PLAIN))
    if not _PERSON.match(clause) and (judged := _judged(clause, wanted, force)):
        return judged
    if not force and _is_order(clause):
        force = Force.PLAIN
    return Framed(clause, wanted and bool(force or not NEGATION.search(clause)), force)


def _is_order(clause: str) -> bool:
    has_verb = clause.partition(" ")[0].partition("-")[0] in VERBS or _TAKES_OBJECT.match(clause)
    return bool(has_verb and not _IS_TOLD.match(clause))


def _judged(clause: str, wanted: bool, force: Force) -> Framed | None:
    """Read a clause whose matter comes first: "emojis are fine", "tests must not sleep"."""
    if verdict := _VERDICT.search(clause):
        is_good = "not" not in verdict["idle"] if verdict["idle"] else bool(verdict["fine"])
        wanted = wanted == (is_good != bool(verdict["not"]))
    elif not force and (verdict := _DUTY.search(clause)):
        wanted = not (verdict["not"] or verdict["waived"])
    else:
        return None
    matter = f"{clause[: verdict.start()]} {clause[verdict.end() :]}"
    return Framed(matter, wanted, max(force, Force.GENERAL))
