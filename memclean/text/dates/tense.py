"""Guess from a clause's verbs whether it tells of the past or of what is still to come."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile

from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.wording import word_set


class Tense(Enum):
    PAST = auto()
    PRESENT = auto()
    FUTURE = auto()
    """Also what must be done, or is planned."""


_PAST = word_set(
    "was were wasn't weren't had hadn't did didn't began broke brought built came caught chose "
    "done fell found gave got held kept left lost made met ran said sent saw spent spoke stood "
    "taught thought told took went wrote written broken taken"
)
_SAME_IN_THE_PAST = word_set("hit cut put set shut split")
_PRESENT = word_set(
    "is are am isn't aren't it's that's there's we're i'm does doesn't do has have hasn't haven't "
    "can can't cannot stays remains lasts runs takes uses means shows gets what's"
)
_FUTURE = word_set(
    "will won't we'll i'll it'll they'll shall must should shouldn't need needs don't please "
    "going plan plans planning due deadline eta todo want wants"
)
# After "is" or with no verb at all, these describe a plan rather than a past event.
_PLANNING = word_set(
    "scheduled rescheduled planned slated targeted expected postponed deferred delayed extended "
    "blocked frozen paused disabled locked pinned reserved suspended required needed allowed "
    "booked embargoed promised"
)
_NO_VERBS = word_set(
    "speed feed seed embed indeed proceed exceed succeed hundred shed red bed advanced detailed "
    "related dedicated limited shared unused based"
)
_MAKES_A_STATE = word_set("is are isn't aren't be being get gets stay stays remain remains it's")
_MAKES_AN_ADJECTIVE = word_set(
    "a an the any no every each of with for to in on by as its their our your when if once until"
)
_FILLERS = word_set("not now still already also only just all currently fully being")
_SUBJECTS = word_set("i we they he she you user team was were has have had i've we've been got")
# These tell of an event even where notes leave the subject out: "Merged today".
_EVENTS = word_set(
    "added agreed announced approved asked began broke bumped changed chose closed completed "
    "confirmed crashed created decided deleted deployed discovered discussed done dropped failed "
    "filed finished fixed found happened hit joined landed launched learned left merged met "
    "migrated moved noticed opened passed pushed ran refactored released removed renamed reported "
    "resolved reverted reviewed rolled rotated said saw sent shipped started switched told "
    "updated upgraded verified went wrote"
)
_WORD = lazy_pattern(r"[A-Za-z][A-Za-z'-]*+|[,:()¤]")


def tenses_in(clause: str) -> list[Tense]:
    """One for each verb that shows a tense, in order."""
    return [tense for _, _, tense in _verbs(clause)]


def reports_event(before: str, after: str) -> bool:
    """Stricter than a past tense, which "the recorded price" also seems to have."""
    has_words_before = any(map(str.isalpha, before))
    verbs = list(_verbs(before))[::-1] if has_words_before else list(_verbs(after))
    nearest = takewhile(lambda verb: verb[2] is Tense.PAST, verbs)
    return any(word in _EVENTS or previous in _SUBJECTS for previous, word, _ in nearest)


def tense_around(before: str, after: str) -> Tense | None:
    """That of the nearest verb before a phrase, or else after it."""
    return next(iter(tenses_in(before)[-1:] or tenses_in(after)), None)


def _verbs(clause: str) -> Iterator[tuple[str, str, Tense]]:
    """Each with the word before it."""
    previous = ""
    for word in _WORD.findall(clause.lower()):
        if tense := _tense_of(word, previous):
            yield previous, word, tense
        if word not in _FILLERS and not word.endswith("ly"):
            previous = word


def _tense_of(word: str, previous: str) -> Tense | None:
    if word in _FUTURE:
        return None if previous in ("was", "were") else Tense.FUTURE
    if word in _PRESENT:
        return Tense.PRESENT
    if word in _SAME_IN_THE_PAST:
        return Tense.PAST if previous in ("", "we", "i", "they") else None
    if word in _PLANNING:
        return None if previous in ("was", "were") else Tense.FUTURE
    stem = word.removeprefix("re-")
    is_regular = stem.endswith("ed") and len(stem) > 3 and "-" not in stem
    if stem in _PAST or (is_regular and stem not in _NO_VERBS):
        is_event = previous not in _MAKES_A_STATE and previous not in _MAKES_AN_ADJECTIVE
        return Tense.PAST if is_event or word in ("was", "were") else None
    return None
