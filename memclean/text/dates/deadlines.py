"""Tell a date that is looked forward to from one that is looked back on."""

import re

from memclean.text.dates.tense import Tense, tense_around, tenses_in
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import Mention

_LEAD_IN = r"(?: ?(?:on|at|the|end of|mid-?|early|late|eod|\w+day,?|[:=(~→])){0,5} ?\Z"
_NAMED = lazy_pattern(
    r"\b(?:deadline|due|eta|cut-?off|expir(?:es|y|ation|ing)|no later than|go-live|sunsets?"
    r"|target(?:ing|s)?|(?:target|launch|release|ship|end) date"
    r"|(?:scheduled|planned|slated|targeted|expected|set|booked) (?:for|to \w+(?: \w+)?)"
    r"|(?:scheduled|planned)(?= on | \Z)|(?:upcoming|next) \w+(?=:))"
    rf"(?: (?:date|is|by|of|in|for [^:,]{{1,40}}(?: is|:))){{0,3}}{_LEAD_IN}"
)
_PUT_OFF = lazy_pattern(
    r"\b(?:postponed|deferred|delayed|extended|pushed(?: back)?|rescheduled"
    rf"|(?:deadline|launch|release) (?:\w+ ){{0,2}}(?:moved|slipped)) (?:to|until|for){_LEAD_IN}"
)
_EVENT_AHEAD = lazy_pattern(
    r"\b(?:ships|launches|releases|starts|begins|ends|lands|closes|lifts|resumes|returns|leaves"
    r"|happens|goes (?:live|out)|we (?:ship|launch|release|migrate|cut over)|shipping|launching"
    r"|(?:launch|release|demo|cutover|migration|freeze|audit|review) is"
    r"|(?<!\w )(?:launch|demo|cutover|go live|ship)(?= on )"
    rf"|freez(?:e|ing)(?: [^,]{{0,40}}(?:after|from|starting|runs|to|and|[-–]))?){_LEAD_IN}"
)
_UNTIL = lazy_pattern(rf"\b(?:until|till|til|through|thru)(?: after| at least)?{_LEAD_IN}")
_BY = lazy_pattern(rf"\bby{_LEAD_IN}")
_BY_WHOM = lazy_pattern(r"(?<!\bbe )\b\w+ed by (?:the )?\Z")
_WANTED = lazy_pattern(r"\b(?:gets?|wants?|needs?|have it) [^,]{0,30}\w+(?:ed|one) by \Z")
_ORDER = lazy_pattern(
    r"(?:\b(?:will|must|needs? to|ha(?:ve|s) to|do not|don't|going to|plans? to|revisit)\b|'ll\b"
    rf"|^\W*no \w+s\b)[^,]{{0,60}}"
    rf"\b(?:before|after|on|in|from|starting|down|off|removed)(?! the \Z){_LEAD_IN}"
)
_OPENS_WITH_BEFORE = lazy_pattern(rf"\A\W*(?:before|prior to|ahead of){_LEAD_IN}")
_TASK = lazy_pattern(
    r",? (?:please |we )?(?:finish|complete|get|make|ship|send|submit|merge|migrate|move|remove"
    r"|renew|rotate|review|update|upgrade|fix|write|run|deploy|release|land|check|ask|have to)\b"
)
_TALLY = lazy_pattern(rf"\(\d+ (?:\w+ )?\w+s by{_LEAD_IN}")
_AGREED = lazy_pattern(r"\b(?:agreed|decided|asked(?: \w+)?|promised|committed) (?:not )?to\b")
_WAS = lazy_pattern(r"\b(?:was|were|had been|original(?:ly)?|missed|met) (?:\w+ )?\Z")
_NAMED_AFTER = lazy_pattern(r" (?:is the )?(?:deadline|cut-?off)\b")
_CJK_BEFORE = lazy_pattern(r"(?:截止|期限|締め?切り?|마감|기한|[冻凍][结結][到至])[^,，]{0,6}\Z")
_CJK_AFTER = lazy_pattern(" ?(?:까지|まで|之?前(?:完成|提交|必[须須]|[发發]布|上[线線])|截止)")
_CJK_PAST = lazy_pattern("[了已]|[しっれ]た|[했었았됐였]")
_SETTLED = lazy_pattern(
    r"[✅✓✔]|(?:[(—–:;,-]|\band|\bwas|\bnow|\bhas)[ *]{0,4}(?:done|met|missed|passed|lifted|ended"
    r"|expired|complete|completed|shipped|resolved|cancell?ed)\b",
    re.IGNORECASE,
)
_STAMP = lazy_pattern(
    r"(?:\b(?:since|as of|from|per|of|after|before|the|dated?|status|history|state|snapshot"
    r"|last \w+|update|decision|source|session|incident|audit|review|version)\W{0,6}"
    r"|\([^)]*|\[[^\]]*)\Z"
)


def is_open_deadline(date: Mention) -> bool:
    if not _is_deadline(date) or date.is_in_name or date.is_struck_out:
        return False
    return not _SETTLED.search(date.sentence_after) and "✅" not in date.line_before


def is_unanchored(date: Mention) -> bool:
    """Its sentence is not in the past tense. Most dates only stamp when something was learned."""
    is_label = not re.search(r"\w \w", date.before) or "#" in date.line_before[:4]
    if is_label or _STAMP.search(date.before.lower()):
        return False
    tenses = tenses_in(date.sentence)
    if not tenses or Tense.PAST in tenses or _SETTLED.search(date.sentence_after):
        return False
    return not (date.is_in_name or date.is_struck_out or date.is_quoted)


def _is_deadline(date: Mention) -> bool:
    before, after = date.before.lower()[-90:], date.after.lower()
    if _CJK_AFTER.match(after) or _CJK_BEFORE.search(before):
        return not _CJK_PAST.search(after)
    if _PUT_OFF.search(before) or _WANTED.search(before):
        return True
    if named := _NAMED.search(before):
        return not _WAS.search(before, 0, named.start())
    if _OPENS_WITH_BEFORE.match(before):
        return bool(_TASK.match(after)) or tense_around("", after) is Tense.FUTURE
    if _TALLY.search(before):
        return False
    if _BY.search(before) and _BY_WHOM.search(before):
        return tense_around(before, "") is Tense.FUTURE
    if _NAMED_AFTER.match(after) or any(
        cue.search(before) for cue in (_UNTIL, _BY, _EVENT_AHEAD, _ORDER)
    ):
        # In "we agreed to freeze until…" only the agreeing is past.
        return bool(_AGREED.search(before)) or tense_around(before, after) is not Tense.PAST
    return False
