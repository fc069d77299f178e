"""For each kind of relative phrase, whether its clause uses it as a date."""

import re
from collections.abc import Callable

from memclean.text.dates.tense import Tense, reports_event, tense_around
from memclean.text.dates.written import WEEKDAY
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.mention import Mention

_HABIT = lazy_pattern(
    r"\b(?:every|each|always|never|usually|typically|daily|nightly|weekly|monthly|cron|per"
    rf"|recurring|\w+days|{WEEKDAY} ?(?:to|through|and|or|[-–/,]) ?{WEEKDAY})\b",
    re.IGNORECASE,
)
_UNREAL = lazy_pattern(r"\b(?:would|could|might|may|can)(?:n't)?\b|'d\b", re.IGNORECASE)
_LIMIT = lazy_pattern(
    r"\b(?:by|until|till|through|before|after|since|due|starting|effective|as of|deadline:?)"
    r"(?: on| from)? \Z",
    re.IGNORECASE,
)
_EVENT = (
    r"(?:ship|launch|releas|start|begin|end|land|go|merg|deploy|expir|clos|leav|return|happen"
    r"|migrat|cut|freez|resum|meet|revisit|re-?check|check again|follow up|remind me)"
)
_PLANNED_EVENT = lazy_pattern(
    rf"(?:(?:^\W*|\b(?:we|i|they) ){_EVENT}e?|\b{_EVENT}(?:e?s|[pnt]?ing))"
    r"(?: live| out)?(?: on)? \Z"
    r"|\b(?:launch|release|demo|meeting|review|cutover|migration|freeze|deploy) is(?: on)? \Z",
    re.IGNORECASE,
)
_LIFETIME = lazy_pattern(r"\b(?:token|session|cache|cookie|link|ttl|url)s?\b|\w+s expire\b", re.I)
_OCCASION = lazy_pattern(
    r"'s (?:[\w-]+ )?(?:meeting|session|stand-?up|sync|call|review|demo|deploy|release|incident"
    r"|outage|discussion|conversation|decision|fix|merge|commit|pr|change|work|run|retro|launch"
    r"|migration|cutover|push|build|test|audit|attempt|failure|bug|plan|task|goal|priority|focus"
    r"|sprint|deadline|freeze|update|refactor|debugging|investigation|rollback)(?:e?s)?\b",
    re.IGNORECASE,
)
_PROMISE = lazy_pattern(r"\b(?:will|due|scheduled|planned|going to)\b|'ll\b", re.IGNORECASE)
_UNDER_WAY = lazy_pattern(rf"(?:'re|'m|\b(?:are|am|is)) {_EVENT}[pnt]?ing\b[^,]*\Z", re.IGNORECASE)
_DETERMINER = lazy_pattern(
    r"\b(?:the|a|its|their|first|last|within|black|cyber|patch) \Z", re.IGNORECASE
)
_AT_PRESENT = lazy_pattern(r"(?:\bas|ed to|(?:does|do)(?: not|n't) \w+ \w+s|no \w+s) \Z", re.I)
_TIMETABLE = lazy_pattern(r"\b(?:runs|only|happens|is (?:held|sent|run))\b", re.IGNORECASE)
# Advice to anybody, or what a program does whenever it runs.
_GENERAL = lazy_pattern(
    r"\b(?:you|your|someone|anyone|an? (?:\w+ ){1,2}(?:who|that)|\w+s who|may|might|could"
    r"|compar(?:es?|ing)|shows|displays|lists|returns|counts|covers|defaults|filters|includes)\b",
    re.IGNORECASE,
)
_PUT_OFF = lazy_pattern(r"(?:ed|frozen|waits?) (?:to|for|until) \Z")
_TOLD = lazy_pattern(r"\b(?:we|i|the user|you (?:said|told|asked))\b", re.IGNORECASE)
_SUBJECT = lazy_pattern(r"\b(?:we|i|they|team|user|was|were|has|have) \Z", re.IGNORECASE)


def _is_habit(mention: Mention) -> bool:
    return bool(_HABIT.search(mention.before + mention.words + mention.after))


def _happened(mention: Mention) -> bool:
    is_told_after = mention.after.startswith((" was ", " were "))
    # A label such as "Skipped:" says nothing of the statement that follows it.
    statement = mention.before.rpartition(": ")[2]
    before = statement if len(statement.split()) > 2 else mention.before
    is_told = is_told_after or reports_event(before, mention.after)
    return is_told and not _UNREAL.search(mention.before)


def _is_planned(mention: Mention) -> bool:
    is_promised = (
        _PROMISE.search(mention.before) and tense_around(mention.before, "") is Tense.FUTURE
    )
    is_fixed = _PLANNED_EVENT.search(mention.before) or _UNDER_WAY.search(mention.before)
    return bool(is_promised or is_fixed)


def _is_event(mention: Mention) -> bool:
    """One thing happened then, or is to happen."""
    is_ahead = _LIMIT.search(mention.before) or _is_planned(mention)
    return _happened(mention) or (bool(is_ahead) and not _is_habit(mention))


def _is_plain_date(mention: Mention) -> bool:
    """Taken for a date unless the clause describes a routine, or holds for anybody."""
    if _DETERMINER.search(mention.before) or _is_general(mention):
        return False
    if mention.after.startswith("'s"):
        return bool(_OCCASION.match(mention.after))
    return not _is_habit(mention) or _happened(mention) or _is_planned(mention)


def _is_general(mention: Mention) -> bool:
    return bool(_GENERAL.search(mention.before)) and not _TOLD.search(mention.before)


def _is_coming_release(mention: Mention) -> bool:
    """Tells "planned for the next release" from "merged changes go into the next release"."""
    if _is_habit(mention) or _is_general(mention) or _DETERMINER.search(mention.before):
        return False
    return bool(_PUT_OFF.search(mention.before) or _is_planned(mention) or _is_limit(mention))


def _is_this_day(mention: Mention) -> bool:
    """Most often "today" means "at present"."""
    if mention.after.startswith("'s"):
        return _is_plain_date(mention)
    return _is_event(mention) and not _AT_PRESENT.search(mention.before)


def _is_stretch(mention: Mention) -> bool:
    """Most often "the last 30 days" is a window that moves."""
    if re.match(r" (?:of|after|before)\b", mention.after) or _is_habit(mention):
        return False
    if "next" in mention.words or "coming" in mention.words:
        return bool(_PUT_OFF.search(mention.before)) or _is_planned(mention)
    return _happened(mention) and not re.search(
        r"\d0|\bwithin\b", mention.before[-8:] + mention.words
    )


def _is_wait(mention: Mention) -> bool:
    """Tells "ships in two weeks" from "was built in two weeks" and from a token's lifetime."""
    is_general = _is_habit(mention) or _LIFETIME.search(mention.before)
    return _is_planned(mention) and not _happened(mention) and not is_general


def _is_limit(mention: Mention) -> bool:
    is_part = mention.after.startswith((" of ", " in which "))
    return bool(_LIMIT.search(mention.before)) and not _is_habit(mention) and not is_part


def _is_one_weekday(mention: Mention) -> bool:
    is_general = _DETERMINER.search(mention.before) or _TIMETABLE.search(mention.before)
    is_adjective = mention.before.endswith(("for ", "of ")) and re.match(
        r" \w+ ?\w+s\b", mention.after
    )
    return not (is_general or is_adjective or _is_habit(mention)) and _is_event(mention)


def _is_recent_event(mention: Mention) -> bool:
    """Tells "we recently moved" from "recently added callers"."""
    if _SUBJECT.search(mention.before):
        return reports_event("", f"we {mention.after}")
    return not mention.after.strip() and _happened(mention)


STANDS_FOR_A_DATE: dict[str, Callable[[Mention], bool]] = {
    "day": _is_plain_date,
    "today": _is_this_day,
    "period": _is_plain_date,
    "release": _is_coming_release,
    "stretch": _is_stretch,
    "distance": _is_plain_date,
    "bygone": _happened,
    "wait": _is_wait,
    "end": _is_limit,
    "weekday": _is_one_weekday,
    "vague": _is_recent_event,
}
