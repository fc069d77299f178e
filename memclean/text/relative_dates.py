"""Find phrases such as "yesterday" and "next sprint" where they stand for a date."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from memclean.text.dates import DAY, MONTH, find_dates
from memclean.text.mention import MOST_MENTIONS, Mention, lowered, matches_near
from memclean.text.tense import Tense, tense_around, tenses_in

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_COUNT = rf"(?:\d{{1,3}}|an?|{'|'.join(NUMBERS)}|a few|few|several|a couple(?: of)?)"
_UNITS = r"(?:day|week|month|year|sprint|quarter)s?"
_PERIOD = r"(?:week(?:end)?|month|year|sprint|quarter)"
_DAYTIME = r"(?:morning|afternoon|evening|night)"
_KINDS = {
    "day": rf"(?:the day (?:before|after) )?(?:yesterday|tomorrow)(?: {_DAYTIME})?|tonight"
    rf"|last night|(?:earlier )?this {_DAYTIME}|(?:earlier|later) today",
    "today": "today",
    "period": rf"(?:last|next|this(?: past| coming)?) (?:{_PERIOD}|{_WEEKDAY})",
    "stretch": rf"the (?:last|next|past|coming) (?:{_COUNT} )?{_UNITS}",
    "distance": rf"{_COUNT} {_UNITS} (?:ago|from (?:now|today))",
    "hours": rf"{_COUNT} (?:hour|minute)s? ago",
    "wait": rf"in {_COUNT} {_UNITS}",
    "end": rf"(?:the )?end of (?:the )?(?:day|{_PERIOD})|eo[dwmqy]",
    "weekday": _WEEKDAY,
    "vague": "recently",
}
_PHRASE = re.compile(
    r"\b(?:{})\b".format("|".join(f"(?P<{k}>{p})" for k, p in _KINDS.items()).replace(" ", r"\s"))
)
_NEEDLES = (
    *("day", "week", "month", "year", "sprint", "quarter", "tomorrow", "ago", "recently"),
    *("morning", "afternoon", "evening", "night", " eo"),
)

# The lookarounds keep a phrase from being read across two words, as in 说明天气 or 以下周期.
_CJK_PHRASE = re.compile(
    r"(?P<cjk_today>今天|今日|本日|오늘(?!날))"
    r"|昨天|昨日|昨晚|昨夜|今晚|今夜|今朝(?!鮮)|(?<![说說説证證表声聲])明[天日](?![本志誌])"
    r"|(?<![当當目之以提])前天|(?<![以之然最])[后後]天(?![性的])|(?<![以线線基版如])[上下本这這][周週](?![期边邊])"
    r"|[上下这這][个個](?:月|星期|季度)|[先来今][週月]|去年|明年|昨年|来年"
    r"|어제|내일|모레|(?:지난|다음|이번) ?(?:주|달)(?=[\s에는까부의말중,.]|$)|작년|내년"
    r"|\d{1,3} ?(?:天|週間|[个個ヶか]月)前|\d{1,3}(?:주|개월) 전"
)
_CJK_NEEDLES = "天日晚夜朝周週个個月年오어내모주달작개"
_CJK_EVENT = re.compile("[了已]|した|った|れた|予定|[했었았됐였]|완료|예정|까지|まで")

_SUPPOSED = re.compile(
    r"\b(?:if|when(?:ever)?|unless|whether|suppose|imagine)\b[^,:]*\Z"
    r"|(?:\b(?:e\.g\.,?|such as|like|words?|phrases?|than|least|most)|[<>≥≤]=?) ?\Z",
    re.IGNORECASE,
)
_HABIT = re.compile(
    r"\b(?:every|each|always|never|usually|typically|daily|nightly|weekly|monthly|cron|per"
    rf"|recurring|\w+days|{_WEEKDAY} ?(?:to|through|and|or|[-–/,]) ?{_WEEKDAY})\b",
    re.IGNORECASE,
)
_UNREAL = re.compile(r"\b(?:would|could|might|may|can)(?:n't)?\b|'d\b", re.IGNORECASE)
_LIMIT = re.compile(
    r"\b(?:by|until|till|through|before|after|since|due|starting|effective|as of|deadline:?)"
    r"(?: on| from)? \Z",
    re.IGNORECASE,
)
_EVENT = (
    r"(?:ship|launch|releas|start|begin|end|land|go|merg|deploy|expir|clos|leav|return|happen"
    r"|migrat|cut|freez|resum|meet)"
)
_PLANNED_EVENT = re.compile(
    rf"(?:(?:^\W*|\b(?:we|i|they) ){_EVENT}e?|\b{_EVENT}(?:e?s|[pnt]?ing))"
    r"(?: live| out)?(?: on)? \Z"
    r"|\b(?:launch|release|demo|meeting|review|cutover|migration|freeze|deploy) is(?: on)? \Z",
    re.IGNORECASE,
)
_LIFETIME = re.compile(r"\b(?:token|session|cache|cookie|link|ttl|url)s?\b|\w+s expire\b", re.I)
_OCCASION = re.compile(
    r"'s (?:[\w-]+ )?(?:meeting|session|stand-?up|sync|call|review|demo|deploy|release|incident"
    r"|outage|discussion|conversation|decision|fix|merge|commit|pr|change|work|run|retro|launch"
    r"|migration|cutover|push|build|test|audit|attempt|failure|bug|plan|task|goal|priority|focus"
    r"|sprint|deadline|freeze|update|refactor|debugging|investigation|rollback)(?:e?s)?\b",
    re.IGNORECASE,
)
_YEARLESS = re.compile(rf"\b(?:{MONTH}\.? {DAY}|\d\d?(?:st|nd|rd|th)? {MONTH}|\d\d?/\d\d?)\b", re.I)
_GLOSS = re.compile(r"(?:'s)? ?[(（][^)）]{0,12}\d|,? the \d\d?(?:st|nd|rd|th)\b")
_OPENING = re.compile(r"[\W_]*(?:\w+:? ){0,3}[\W_]*")
_BESIDE = 16


class Phrase(NamedTuple):
    kind: str
    mention: Mention


def find_relative_dates(prose: str) -> Iterator[Phrase]:
    """Not those that mean "at present", name a thing, or have their date beside them."""
    text = lowered(prose)
    for match in islice(matches_near(_PHRASE, text, _NEEDLES), MOST_MENTIONS):
        kind, mention = match.lastgroup or "", Mention(prose, *match.span())
        if _STANDS_FOR_A_DATE[kind](mention) and not _is_name(mention) and _is_meant(mention):
            yield Phrase(kind, mention)
    if not prose.isascii() and re.search("[\u4e00-\ud7a3]", prose):
        for match in islice(matches_near(_CJK_PHRASE, prose, _CJK_NEEDLES, 8), MOST_MENTIONS):
            mention = Mention(prose, *match.span())
            if (not match["cjk_today"] or _CJK_EVENT.search(mention.after)) and _is_meant(mention):
                yield Phrase("cjk", mention)


def _is_meant(mention: Mention) -> bool:
    is_set_aside = mention.is_quoted or mention.is_struck_out or _SUPPOSED.search(mention.before)
    return not is_set_aside and not _is_anchored(mention)


def _is_name(mention: Mention) -> bool:
    """As in "USA Today" and "This Week in Rust". Capitals in a heading or label say nothing."""
    if mention.is_in_name:
        return True
    words = [word for word in mention.words.split() if word.lower() not in WEEKDAYS]
    if mention.line_before.lstrip().startswith("#") or mention.after.startswith(":"):
        return False
    opens = not re.search(r"\w[^:(]*\Z", mention.before)
    return any(word.istitle() for word in words[opens:])


def _is_anchored(mention: Mention) -> bool:
    """A date stands right beside it, or opens its sentence or its line."""
    before, after = mention.sentence_before, mention.sentence_after
    if _GLOSS.match(after) or any(start <= _BESIDE for start, _ in _date_spans(after)):
        return True
    return any(
        len(words) - end <= _BESIDE or _OPENING.fullmatch(words, 0, start)
        for words in (before, mention.line_before)
        for start, end in _date_spans(words)
        if words is before or start <= _BESIDE
    )


def _date_spans(words: str) -> list[tuple[int, int]]:
    spans = [(found.start, found.end) for found in find_dates(words)]
    return spans + [match.span() for match in _YEARLESS.finditer(words)]


def _tense(mention: Mention) -> Tense | None:
    if _UNREAL.search(mention.before + mention.after):
        return None
    return tense_around(mention.before, mention.after)


def _is_no_habit(mention: Mention) -> bool:
    return not _HABIT.search(mention.before + mention.words + mention.after)


def _is_planned(mention: Mention) -> bool:
    promised = re.search(r"\b(?:will|due|scheduled|planned|going to)\b|'ll\b", mention.before, re.I)
    return bool(promised or _PLANNED_EVENT.search(mention.before))


def _is_event(mention: Mention) -> bool:
    """One thing happened then, or is to happen."""
    is_dated = _LIMIT.search(mention.before) or _is_planned(mention)
    return bool(is_dated or _tense(mention) is Tense.PAST) and _is_no_habit(mention)


def _is_plain_date(mention: Mention) -> bool:
    """Taken for a date unless the clause describes a routine."""
    if re.search(r"\b(?:the|a|its|their|each|every) \Z", mention.before, re.IGNORECASE):
        return False
    if mention.after.startswith("'s"):
        return bool(_OCCASION.match(mention.after))
    is_past = tense_around(mention.before, mention.after) is Tense.PAST
    return _is_no_habit(mention) or is_past or _is_planned(mention)


def _is_this_day(mention: Mention) -> bool:
    """Most often "today" means "at present"."""
    return _is_plain_date(mention) if mention.after.startswith("'s") else _is_event(mention)


def _is_stretch(mention: Mention) -> bool:
    is_part = re.match(r" (?:of|after|before)\b", mention.after)
    ahead = "next" in mention.words or "coming" in mention.words
    if not ahead:
        return not is_part and _tense(mention) is Tense.PAST and _is_no_habit(mention)
    is_put_off = re.search(r"(?:ed|frozen) (?:to|for|until) \Z", mention.before)
    return not is_part and bool(is_put_off or _is_planned(mention)) and _is_no_habit(mention)


def _is_wait(mention: Mention) -> bool:
    """Tells "ships in two weeks" from "was built in two weeks" and from a token's lifetime."""
    is_ahead = _is_planned(mention) and _tense(mention) is not Tense.PAST
    return is_ahead and _is_no_habit(mention) and not _LIFETIME.search(mention.before)


def _is_limit(mention: Mention) -> bool:
    is_part = mention.after.startswith(" of ")
    return bool(_LIMIT.search(mention.before)) and _is_no_habit(mention) and not is_part


def _is_one_weekday(mention: Mention) -> bool:
    is_generic = re.search(r"\b(?:a|the|first|last|black|cyber|patch) \Z", mention.before, re.I)
    is_rule = re.search(r"\b(?:runs|only|happens|is (?:held|sent|run))\b", mention.before, re.I)
    return not is_generic and not is_rule and _is_event(mention)


def _is_recent_event(mention: Mention) -> bool:
    """Tells "we recently moved" from "recently added callers"."""
    has_subject = re.search(r"\b(?:we|i|they|team|user|was|were|has|have) \Z", mention.before, re.I)
    is_past = _tense(mention) is not None and Tense.PAST in tenses_in(
        mention.before + mention.after
    )
    return bool(has_subject or not mention.after.strip()) and is_past and _is_no_habit(mention)


_STANDS_FOR_A_DATE: dict[str, Callable[[Mention], bool]] = {
    "day": _is_plain_date,
    "today": _is_this_day,
    "period": _is_plain_date,
    "stretch": _is_stretch,
    "distance": _is_plain_date,
    "hours": lambda mention: _tense(mention) is Tense.PAST,
    "wait": _is_wait,
    "end": _is_limit,
    "weekday": _is_one_weekday,
    "vague": _is_recent_event,
}
