"""Find phrases such as "yesterday" and "next sprint", and the few forms in which they are dates."""

import re
from enum import Enum, auto

from memclean.language.dates.written import MONTH, WEEKDAY
from memclean.language.mention import Mention, clause_before, is_asserted, lowered
from memclean.language.word_lists import NUMBERS
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import HASHES
from memclean.text.markdown.tables import ROW

_PERIODS = ("week", "month", "year", "sprint", "quarter")
_SPAN = rf"(?:\d{{1,3}}|an?|{'|'.join(NUMBERS)}|a few) (?:day|week|month|year)s?"
_PHRASE = lazy_regex(
    (
        r"\b(?:(?:yesterday|tomorrow)(?: (?:morning|afternoon|evening))?|today"
        rf"|(?:last|next|this) (?:{'|'.join(_PERIODS)}|{WEEKDAY})"
        rf"|{_SPAN} ago|in {_SPAN}|{WEEKDAY})\b"
    ).replace(" ", r"\s+")
)
# The lookarounds keep a phrase from being read across two words, as in 说明天气 or 以下周期.
# Each branch starts with one plain character, which lets the search skip all other text.
_CJK_PERIOD = "(?:(?<![以线線基版如].)[周週](?![期边邊])|[个個]月)"
_KOREAN_PERIOD = r" ?[주달](?=[\s에는까부의말중,.]|$)"
_CJK_PHRASE = lazy_regex(
    "昨[天日晚]|明(?<![说說説证證表声聲]明)[天日](?![本志誌])"
    f"|上{_CJK_PERIOD}|下{_CJK_PERIOD}|先[週月]|来[週月]"
    f"|어제|내일|지난{_KOREAN_PERIOD}|다음{_KOREAN_PERIOD}"
)
_CJK_GENERAL = lazy_regex("[每毎若？]|如果|例如|比如|もし|매[일주월]|만약")
_NAMES_ANOTHER_DAY = lazy_regex(r"yesterday|tomorrow|last|next|ago")
_PAST = lazy_regex(r"yesterday|today|last|ago|this (?:week|month|sprint)")
_AHEAD = lazy_regex(r"tomorrow|next|^in |this (?:week|month|sprint)")

# After any other verb, the phrase could be its object: "we discussed last week".
_WHOLE_EVENT = (
    "(?:agreed|broke|crashed|decided|deployed|failed|landed|launched|merged|met|migrated|shipped"
    "|switched|upgraded)"
)
_EVENT = (
    f"(?:{_WHOLE_EVENT}|added|announced|approved|asked|chose|confirmed|deleted|discovered|discussed"
    "|filed|finished|joined|moved|noticed|released|removed|renamed|reported|reverted|rotated"
    "|started)"
)
_PLAN = "(?:ship|launch|release|deploy|migrate|merge)"
# A word that can be part of a thing's name. The others could tie the phrase to something else,
# as in "we added a report for last week", or be part of it, as in "about two weeks ago".
_NOUN = (
    r"(?!(?:the|an?|of|for|from|to|in|on|at|by|as|since|until|till|before|after|than|that|which"
    r"|what|who|how|and|or|not|no|is|are|about|around|over|under|almost|nearly|roughly|just|only"
    r"|some|early|late|earlier|later|mid|half|\w+(?:ed|ly|teen|ty)|hundred|made|sent|done|due"
    rf"|{'|'.join(NUMBERS)}) )(?:[a-z][\w'-]*|¤) "
)
_THING = rf"(?:(?:the|an?) )?(?:{_NOUN}){{1,3}}"
_PERSON = r"(?:we|i|(?:the )?(?:user|team)) "
_SUBJECT = rf"(?:(?:the|our|this) (?:{_NOUN}){{1,3}}|(?:{_NOUN}){{1,2}})"
_LABEL = r"(?:(?:status|update|note|why|context|decision|plan): )?"
_HAPPENED = lazy_regex(
    rf"{_LABEL}(?:(?:{_PERSON}|it )?{_WHOLE_EVENT} "
    rf"|{_PERSON}{_EVENT} (?:{_THING}|(?:{_THING})?to {_THING})"
    rf"|{_SUBJECT}(?:was|were) {_EVENT} )"
)
_DONE_BY_PERSON = lazy_regex(rf",? {_PERSON}{_EVENT}\b")
_HAPPENED_AFTER = lazy_regex(rf",? (?:{_PERSON}|{_SUBJECT}(?:was |were )?){_EVENT}\b")
_PLANNED = lazy_regex(
    rf"{_LABEL}(?:(?:we|i)(?: will|'ll) {_NOUN}{_THING}"
    rf"|(?:we|(?:we|i)(?: will|'ll)) {_PLAN} (?:{_THING})?"
    rf"|(?:it |the (?:{_NOUN}){{1,3}})(?:ships|launches|starts|begins|goes live) "
    rf"|(?:it |the (?:{_NOUN}){{1,3}})is (?:due|scheduled for|planned for) )"
)
_HELD = lazy_regex(
    rf"{_LABEL}(?:{_SUBJECT}(?:is|are) )?(?:(?:frozen|freeze|paused|on hold) until"
    r"|(?:postponed|deferred) (?:to|until)) "
)
_ENDS = lazy_regex(r"\W*\Z|,? (?:because|after|with|and we|to [a-z]+ |that )")
_OTHER_TIME = lazy_regex(
    rf"\b(?:{WEEKDAY}|(?:day|week|month|year|hour)s?|today|yesterday|tomorrow|ago)\b"
)
_GLOSS = lazy_regex(
    rf"\b(?:{MONTH}\.? \d|\d\d?(?:st|nd|rd|th)? {MONTH}\b|\d\d?/\d\d?\b|the \d\d?(?:st|nd|rd|th))"
    r"|\d[月월]|\bsprint \d",
    re.IGNORECASE,
)
_IN_A_NOUN = lazy_regex(r"\b(?:the|an?|its|their|than|within) \Z")


class Reading(Enum):
    """How far the wording shows that a phrase stands for one date."""

    POSSIBLE = auto()
    SURE = auto()


def relative_spans(text: str) -> list[tuple[int, int]]:
    """Every phrase that could be a relative date, in order."""
    phrases = (*_PHRASE.finditer(lowered(text)), *_CJK_PHRASE.finditer(text))
    return sorted(phrase.span() for phrase in phrases)


def reading_of(phrase: Mention) -> Reading | None:
    """How surely a phrase is a date. None if it is none, or the sentence gives the date."""
    if not is_asserted(phrase) or _GLOSS.search(phrase.sentence):
        return None
    if not phrase.words.isascii():
        # With no spaces, only counting tells an opening quote from a closing one.
        is_general = phrase.line_before.count('"') % 2 or _CJK_GENERAL.search(phrase.sentence)
        return None if is_general else Reading.POSSIBLE
    words, before, after = phrase.words.lower(), clause_before(phrase), phrase.after.lower()
    if _is_name(phrase, before) or after.startswith(("'s", " of ")) or _IN_A_NOUN.search(before):
        return None
    is_caption = HASHES.match(phrase.line_before) or ROW.match(phrase.line_before)
    if not is_caption and _is_sure(words, before, after):
        return Reading.SURE
    return Reading.POSSIBLE if _NAMES_ANOTHER_DAY.search(words) else None


def _is_sure(words: str, before: str, after: str) -> bool:
    """Whether the clause has one of four shapes, and the phrase is all that it says of time."""
    if _OTHER_TIME.search(f"{before} {after}"):
        return False
    if not before:
        # "Today users reported as spam are hidden" tells of no event.
        event = _DONE_BY_PERSON if words == "today" else _HAPPENED_AFTER
        return bool(_PAST.search(words) and event.match(after))
    if not _ENDS.match(after):
        return False
    if _HELD.fullmatch(before):
        return bool(_AHEAD.search(words) or re.fullmatch(WEEKDAY, words))
    if _PLANNED.fullmatch(before):
        # "The job starts in 3 days" may count from any day.
        is_ours = bool(re.match(rf"{_LABEL}(?:we|i)\b", before))
        return bool(_AHEAD.search(words)) and (is_ours or not words.startswith("in "))
    return bool(_PAST.search(words) and _HAPPENED.fullmatch(before))


def _is_name(phrase: Mention, before: str) -> bool:
    """Whether the phrase is part of a name, as in "USA Today" and "This Week in Rust"."""
    if phrase.after.startswith(":"):
        return False
    words = [word for word in phrase.words.split() if not re.fullmatch(WEEKDAY, word.lower())]
    opens = not before or before.endswith(": ")
    return any(word.istitle() for word in words[opens:])
