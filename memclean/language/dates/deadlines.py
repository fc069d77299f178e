"""Tell a date that is looked forward to from one that is looked back on."""

import re

from memclean.language.dates.written import WEEKDAY
from memclean.language.mention import Mention, clause_before, is_asserted
from memclean.text.lazy_regex import lazy_regex

_LEAD_IN = rf"(?:(?:on|the|end of|{WEEKDAY},?) ){{0,3}}\Z"
_DEADLINE = lazy_regex(
    r"(?:\b(?:deadline(?: for [^:,]{1,40}?)?|due(?: date)?|eta)(?::| is| by)?"
    r"|\bno later than"
    r"|(?:\A|\b(?:is|are) )(?:frozen|paused|on hold) until|\bfreeze (?:until|begins|starts|ends)"
    r"|\b(?:is|are) (?:scheduled|planned) for|(?:\A|\b(?:is|are) )postponed (?:to|until)"
    r"|\b(?:must|needs? to|ha(?:ve|s) to) (?:be )?(?:done|finished|completed|merged|ready|lifted"
    r"|ship|land|finish) by"
    r"|\b(?:do not|don't) (?:merge|deploy|release|push|ship)(?: [\w¤]+){0,3} until"
    rf") {_LEAD_IN}"
)
_LOOKS_AHEAD = lazy_regex(
    r"(?:\b(?:until|(?<!ed )by|is on|expires|starts|begins|ends|ships|launch(?:es)?"
    r"|target(?: date)?:?|(?:scheduled|planned) for|postponed to)"
    rf"|\b(?:will|must|do not|don't)\b[^,:]{{0,40}} (?:on|before)) {_LEAD_IN}"
    r"|(?:截止|期限|締め?切り?|마감|기한)[^,，]{0,6}\Z"
)
_LOOKS_AHEAD_AFTER = lazy_regex(r" deadline\b| ?(?:까지|まで|截止)")
_PAST_TENSE = lazy_regex(
    r"\b(?:(?:was|were)(?! postponed)|had|did|original|old|previous|former)\b"
    r"|[了已]|[しっれ]た|[했었았됐였]"
)
_PAST_VERB = lazy_regex(
    r"(?<!\bis )(?<!\bare )(?<!\bbe )\b(?!(?:agreed|decided) to)(?:\w{2,}ed|ran|built|held|kept)\b"
)
_SETTLED = lazy_regex(
    r"[✅✓✔]|(?<!\bbe )\b(?:done|met|missed|passed|lifted|ended|expired|complete|completed|shipped"
    r"|delivered|resolved|cancell?ed)\b",
    re.IGNORECASE,
)
_GOES_ON = lazy_regex(r"\W*\Z|,? (?:because|for|so|to)\b")


def is_deadline(date: Mention) -> bool:
    """Whether the words before a date name it as a deadline, and none say how it ended."""
    if not _DEADLINE.search(clause_before(date)):
        return False
    return bool(_GOES_ON.match(date.sentence_after.replace("*", ""))) and _is_open(date)


def may_be_deadline(date: Mention) -> bool:
    """Whether the words beside a date often look ahead, with no verb in the past."""
    before = clause_before(date)
    if not _DEADLINE.search(before):
        cue = _LOOKS_AHEAD.search(before)
        if not (cue or _LOOKS_AHEAD_AFTER.match(date.after)):
            return False
        if _PAST_VERB.search(before[: cue.start() if cue else None] + date.after):
            return False
    return _is_open(date)


def _is_open(date: Mention) -> bool:
    rest_of_line = date.text[date.end : date.end + 240].partition("\n")[0]
    if _SETTLED.search(date.line_before + date.sentence_after + " " + rest_of_line):
        return False
    return not _PAST_TENSE.search(date.sentence.lower()) and is_asserted(date)
