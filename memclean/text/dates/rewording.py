"""Word a relative date as an absolute one, given the day on which it was written."""

import re
from datetime import date, timedelta

from memclean.text.dates.relative import CJK_TODAY, NUMBERS, Phrase
from memclean.text.dates.tense import Tense, tense_around
from memclean.text.dates.written import MONTHS, WEEKDAYS
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import Mention
from memclean.text.splice import Splice

_DAY_OFFSETS = {"day before": -2, "day after": 2, "yesterday": -1, "last night": -1, "tomorrow": 1}
_CJK_OFFSETS = {
    -2: ("前天",),
    -1: ("昨天", "昨日", "昨晚", "昨夜", "어제"),
    0: (*CJK_TODAY, "今晚", "今夜", "今朝"),
    1: ("明天", "明日", "내일"),
    2: ("后天", "後天", "모레"),
}
_STEPS = {"last": -1, "this": 0, "next": 1}
_PREPOSITION = lazy_pattern(
    r"\b(?:on|in|of|by|to|for|from|since|until|till|through|before|after|during) \Z", re.IGNORECASE
)

Wording = tuple[str, str]
"""A preposition, for where the sentence has none, and the date."""


def absolute_wording(phrase: Phrase, written: date) -> Splice | None:
    """None where the calendar does not settle it: "next sprint", "next Friday", "a few days"."""
    mention = phrase.mention
    try:
        if phrase.kind == "cjk":
            return _glossed(mention, written)
        wording = _wording(phrase, written)
    except (OverflowError, ValueError):
        return None
    if wording is None:
        return None
    preposition, words = wording
    if mention.after.startswith("'s"):
        return Splice(mention.end + 2, mention.end + 2, f" ({words.removeprefix('the ')})")
    if not _PREPOSITION.search(mention.before):
        words = f"{preposition} {words}"
    if mention.words[0].isupper() and not mention.before.strip("-+#:( "):
        words = words[0].upper() + words[1:]
    return Splice(mention.start, mention.end, words)


def _glossed(mention: Mention, written: date) -> Splice | None:
    """The word stays, because the particles after it depend on it."""
    offset = next((days for days, words in _CJK_OFFSETS.items() if mention.words in words), None)
    if offset is None:
        return None
    return Splice(mention.end, mention.end, f"({written + timedelta(offset)})")


def _wording(phrase: Phrase, written: date) -> Wording | None:
    words = phrase.mention.words.lower()
    first, last = words.split()[0], words.split()[-1]
    match phrase.kind:
        case "day" | "today":
            offset = next((days for cue, days in _DAY_OFFSETS.items() if cue in words), 0)
            day = written + timedelta(offset)
            daytime = re.search("morning|afternoon|evening|night", words)
            return "on", f"the {daytime[0]} of {day}" if daytime else str(day)
        case "period" if last in WEEKDAYS:
            is_past = first == "last" or "past" in words
            return _weekday(last, written, -1 if is_past else int("coming" in words))
        case "period":
            step = -1 if "past" in words else 1 if "coming" in words else _STEPS[first]
            return _period(last, written, step)
        case "distance" | "wait":
            return _distance(words, written)
        case "weekday":
            return _weekday(last, written, _direction(phrase.mention))
    return None


def _direction(mention: Mention) -> int:
    """Backwards, forwards, or 0 if the sentence could mean either."""
    is_past = tense_around(mention.before, mention.after) is Tense.PAST
    if mention.before.lower().endswith("since "):
        return -1
    if re.search(r"\b(?:on|^) ?\Z", mention.before, re.IGNORECASE):
        return -1 if is_past else 1
    return 0 if is_past else 1


def _weekday(name: str, written: date, direction: int) -> Wording | None:
    days = (WEEKDAYS.index(name) - written.weekday()) * direction % 7
    return ("on", f"{name.title()} {written + timedelta(days * direction)}") if days else None


def _period(unit: str, written: date, step: int) -> Wording | None:
    if unit == "week":
        return "in", f"the week of {written + timedelta(7 * step - written.weekday())}"
    if unit == "month":
        year, month = divmod(written.year * 12 + written.month - 1 + step, 12)
        return "in", f"{MONTHS[month]} {year}"
    return ("in", str(written.year + step)) if unit == "year" else None


def _distance(words: str, written: date) -> Wording | None:
    count, unit = words.removeprefix("in ").split()[:2]
    count = "one" if count in ("a", "an") else count
    if not count.isdigit() and count not in NUMBERS:
        return None
    number = int(count) if count.isdigit() else NUMBERS.index(count) + 1
    step = -number if words.endswith("ago") else number
    match unit.removesuffix("s"):
        case "day":
            return "on", str(written + timedelta(step))
        case "week":
            return "around", str(written + timedelta(7 * step))
        case longer:
            period = _period(longer, written, step)
            return period and ("around", period[1])
