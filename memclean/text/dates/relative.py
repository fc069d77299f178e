"""Find phrases such as "yesterday" and "next sprint" where they stand for a date."""

import re
from itertools import islice
from typing import NamedTuple

from memclean.text.dates.relative_senses import STANDS_FOR_A_DATE
from memclean.text.dates.written import DAY, MONTH, WEEKDAY, find_dates
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import MOST_MENTIONS, Mention, lowered
from memclean.text.needles import Needles, matches_near, narrow, starts_of

NUMBERS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_COUNT = rf"(?:\d{{1,3}}|an?|{'|'.join(NUMBERS)}|a few|few|several|a couple(?: of)?)"
_UNITS = r"(?:day|week|month|year|sprint|quarter)s?"
_PERIOD = r"(?:week(?:end)?|month|year|sprint|quarter)"
_DAYTIME = r"(?:morning|afternoon|evening|night)"
_KINDS = {
    "day": rf"(?:the day (?:before|after) )?(?:yesterday|tomorrow)(?: {_DAYTIME})?|tonight"
    rf"|last night|(?:earlier )?this {_DAYTIME}|(?:earlier|later) today",
    "today": "today",
    "period": rf"(?:last|next|this(?: past| coming)?) (?:{_PERIOD}|{WEEKDAY})"
    rf"|(?:last|next) (?:{MONTH}|mon|tues?|wed|thu(?:rs?)?|fri)(?!\.? \d)",
    "release": r"(?:the )?next (?:release|milestone|iteration)",
    "stretch": rf"the (?:last|next|past|coming) (?:{_COUNT} )?{_UNITS}",
    "distance": rf"{_COUNT} {_UNITS} (?:ago|from (?:now|today))",
    "bygone": rf"{_COUNT} (?:hour|minute)s? ago|the other day|over the weekend",
    "wait": rf"in {_COUNT} {_UNITS}",
    "end": rf"(?:the )?end of (?:the )?(?:day|{_PERIOD})|eo[dwmqy]",
    "weekday": WEEKDAY,
    "vague": "recently",
}
_PHRASE = lazy_pattern(
    r"\b(?=\w)(?:{})\b".format(
        "|".join(f"(?P<{k}>{p})" for k, p in _KINDS.items()).replace(" ", r"\s")
    )
)
_NEEDLES = Needles(
    b"day,week,month,year,sprint,quarter,tomorrow,ago,recently,morning,afternoon,evening,night,"
    b" eo,last ,next ".split(b",")
)

# The lookarounds keep a phrase from being read across two words, as in 说明天气 or 以下周期.
_CJK_PHRASE = lazy_pattern(
    r"今天|今日|本日|오늘(?!날)"
    r"|昨天|昨日|昨晚|昨夜|今晚|今夜|今朝(?!鮮)|(?<![说說説证證表声聲])明[天日](?![本志誌])"
    r"|(?<![当當目之以提])前天|(?<![以之然最])[后後]天(?![性的])|(?<![以线線基版如])[上下本这這][周週](?![期边邊])"
    r"|[上下这這][个個](?:月|星期|季度)|[先来今][週月]|去年|明年|昨年|来年"
    r"|어제|내일|모레|(?:지난|다음|이번) ?(?:주|달)(?=[\s에는까부의말중,.]|$)|작년|내년"
    r"|\d{1,3} ?(?:天|週間|[个個ヶか]月)前|\d{1,3}(?:주|개월) 전"
)
CJK_TODAY = ("今天", "今日", "本日", "오늘")
_CJK_NEEDLES = "天日晚夜朝周週个個月年오어내모주달작개"
_CJK_ROUTINE = lazy_pattern("[每毎若]|如果|例如|比如|もし|매[일주월]|만약")
_CJK_EVENT = lazy_pattern("[了已]|した|った|れた|予定|[했었았됐였]|완료|예정|까지|まで")

_SUPPOSED = lazy_pattern(
    r"\b(?:if|when(?:ever)?|unless|whether|suppose|imagine)\b"
    r"(?! (?:we|i) (?:spoke|met|\w+ed)\b)[^,:]*\Z"
    r"|\botherwise\b|(?:\A\W*|: )(?:will|would|did|does|is) (?:this|it|that|any\w+|you)\b"
    r"|(?:\b(?:e\.g\.,?|such as|like|words?|phrases?|than|least|most)|[<>≥≤]=?) ?\Z",
    re.IGNORECASE,
)
_YEARLESS = lazy_pattern(
    rf"\b(?:{MONTH}\.? {DAY}|\d\d?(?:st|nd|rd|th)? {MONTH}|\d\d?/\d\d?)\b", re.I
)
_GLOSS = lazy_pattern(r"(?:'s)? {0,2}[(（][^)）]{0,12}\d|,? the \d\d?(?:st|nd|rd|th)\b")
_BESIDE = lazy_pattern(rf"[\W_]*+(?:(?:on|is|was|the|i\.e|{WEEKDAY})\b[\W_]*+){{0,2}}", re.I)
# "As of 2026-03-02" dates what follows it; "Due 2026-03-02" does not.
_OPENING = lazy_pattern(r"[\W_]*+(?:(?!until|by|due|deadline)\w++[:*]*+ ){0,3}[\W_]*+", re.I)
_PROPER_NOUN = lazy_pattern(f"(?:{MONTH}|mon|tue|wed|thu|fri|sat|sun)(?!th)", re.IGNORECASE)


class Phrase(NamedTuple):
    kind: str
    mention: Mention


def relative_spans(text: str) -> dict[tuple[int, int], str]:
    """Every phrase that could be a relative date, in order, with its kind."""
    places = _NEEDLES.starts(narrow(text).lower())
    matches = islice(matches_near(_PHRASE, lowered(text), places), MOST_MENTIONS) if places else ()
    kinds = {match.span(): match.lastgroup or "" for match in matches}
    if not text.isascii() and any(map(text.__contains__, _CJK_NEEDLES)):
        places = sorted(at for needle in _CJK_NEEDLES for at in starts_of(needle, text))
        matches = islice(matches_near(_CJK_PHRASE, text, places, 8), MOST_MENTIONS)
        kinds |= {match.span(): "cjk" for match in matches}
    return dict(sorted(kinds.items()))


def is_loose_date(phrase: Phrase) -> bool:
    """Not if it means "at present", names a thing, or has its date beside it."""
    kind, mention = phrase
    if kind == "cjk":
        return _is_cjk_date(mention) and _is_meant(mention)
    return STANDS_FOR_A_DATE[kind](mention) and not _is_name(mention) and _is_meant(mention)


def _is_cjk_date(mention: Mention) -> bool:
    """With no spaces, only counting tells an opening quote from a closing one."""
    is_set_aside = mention.line_before.count('"') % 2 or _CJK_ROUTINE.search(mention.before)
    is_set_aside = is_set_aside or mention.before.endswith(("/", "→", "~"))
    needs_event = mention.words in CJK_TODAY or mention.words[0].isdigit()
    return not is_set_aside and (not needs_event or bool(_CJK_EVENT.search(mention.after)))


def _is_meant(mention: Mention) -> bool:
    is_set_aside = mention.is_quoted or mention.is_struck_out or _SUPPOSED.search(mention.before)
    return not is_set_aside and not _is_anchored(mention)


def _is_name(mention: Mention) -> bool:
    """As in "USA Today" and "This Week in Rust". Capitals in a heading or label say nothing."""
    if mention.is_in_name or mention.words.endswith(" may"):
        return True
    words = [word for word in mention.words.split() if not _PROPER_NOUN.match(word)]
    if mention.line_before.lstrip().startswith("#") or mention.after.startswith(":"):
        return False
    opens = not re.search(r"\w[^:(]*\Z", mention.before)
    return any(word.istitle() for word in words[opens:])


def _is_anchored(mention: Mention) -> bool:
    """A date stands right beside it, or opens its sentence or its line."""
    before, after = mention.sentence_before, mention.sentence_after
    if _GLOSS.match(after) or any(_BESIDE.fullmatch(after, 0, at) for at, _ in _date_spans(after)):
        return True
    if any(_BESIDE.fullmatch(before, end) for _, end in _date_spans(before)):
        return True
    leads = (before, mention.line_before)
    return any(_OPENING.fullmatch(lead, 0, at) for lead in leads for at, _ in _date_spans(lead))


def _date_spans(words: str) -> list[tuple[int, int]]:
    spans = [(found.start, found.end) for found in find_dates(words)]
    return spans + [match.span() for match in _YEARLESS.finditer(words)]
