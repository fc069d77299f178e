"""Word a relative date as an absolute one, given the day on which it was written."""

import re
from datetime import date, timedelta

from memclean.language.dates.written import MONTHS, WEEKDAYS
from memclean.language.mention import Mention
from memclean.language.word_lists import NUMBERS
from memclean.text.lazy_regex import lazy_regex
from memclean.text.splice import Splice

_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_PREPOSITION = lazy_regex(r"\b(?:to|for|until) \Z", re.IGNORECASE)
_INTRODUCTION = lazy_regex(r"(?<!description)(?<!Why)(?<!to apply)(?::[*_]*\s|：)")
_SUNDAY = 6

Wording = tuple[str, str]
"""A preposition, for where the sentence has none, and the date."""


def absolute_wording(phrase: Mention, written: date) -> Splice | None:
    """Rewrite a phrase that is surely a date. None where the calendar does not settle it."""
    # What a colon introduces may be someone's words, spoken on another day.
    if phrase.lead_in or _INTRODUCTION.search(phrase.line_before):
        return None
    try:
        wording = _wording(phrase.words.lower().split(), written)
    except (OverflowError, ValueError):
        return None
    # The line break may be what keeps a folded description or a list item in shape.
    if wording is None or "\n" in phrase.text[phrase.start : phrase.end]:
        return None
    preposition, words = wording
    if not _PREPOSITION.search(phrase.before):
        words = f"{preposition} {words}"
        if phrase.words[0].isupper():
            words = words.capitalize()[0] + words[1:]
    return Splice(phrase.start, phrase.end, words)


def _wording(words: list[str], written: date) -> Wording | None:
    match words:
        case [day] if day in _DAYS:
            return "on", str(written + timedelta(_DAYS[day]))
        case [day, daytime] if day in _DAYS:
            return "on", f"the {daytime} of {written + timedelta(_DAYS[day])}"
        case [weekday] if weekday in WEEKDAYS:
            # A lone weekday is sure only after "frozen until" and the like, which look ahead.
            days = (WEEKDAYS.index(weekday) - written.weekday()) % 7
            return ("on", f"{weekday.title()} {written + timedelta(days)}") if days else None
        case [step, unit] if step in _STEPS:
            return _period(unit, written, _STEPS[step])
        case [count, unit, "ago"]:
            return _distance(count, unit, written, -1)
        case ["in", count, unit]:
            return _distance(count, unit, written, 1)
    return None


def _period(unit: str, written: date, step: int) -> Wording | None:
    # People differ on whether a Sunday ends its week or begins it.
    if unit == "week" and written.weekday() != _SUNDAY:
        return "in", f"the week of {written + timedelta(7 * step - written.weekday())}"
    if unit == "month":
        year, month = divmod(written.year * 12 + written.month - 1 + step, 12)
        return "in", f"{MONTHS[month]} {year}"
    return ("in", str(written.year + step)) if unit == "year" else None


def _distance(count: str, unit: str, written: date, direction: int) -> Wording | None:
    number = int(count) if count.isdigit() else NUMBERS.index(count) + 1 if count in NUMBERS else 1
    step = number * direction
    match unit.removesuffix("s"):
        case "day":
            return "on", str(written + timedelta(step))
        case "week":
            return "around", str(written + timedelta(7 * step))
        case longer:
            period = _period(longer, written, step)
            return period and ("around", period[1])
