"""Tell whether one note is a copy of another: whole, lightly edited or contained."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from memclean.language.sentences import Sentence
from memclean.language.similarity.words import (
    QUALIFIERS,
    Words,
    carries_fact,
    changes,
    likeness,
    plain_words,
    words_of,
)
from memclean.rules.duplicates.profile import Profile
from memclean.text.lazy_regex import lazy_regex

_SAME_LINES = 0.70
_SAME_WORDS = 0.80
_CONTAINED = 0.90
_FEWEST_CONTAINED_WORDS = 5
_MOST_CHARACTERS = 100_000
_MOST_EDITED_LINES = 40
_SAME_LINE = 0.5
# A value after a label, in code or in a table, or a name in the middle of a sentence.
_NAMED = lazy_regex(r"^[^:：]{1,30}[:：][*\s]*(\S+(?: \S+){0,2})$|`([^`]+)`|(\|.*)|\w ([A-Z]\w+)")


class CopyKind(Enum):
    """How two notes repeat each other."""

    SAME = auto()
    EDITED = auto()
    CONTAINED = auto()


class Likeness(NamedTuple):
    """How much of their text two notes share."""

    kind: CopyKind
    share: float
    differs_in_facts: bool = False
    """They are one text filled in for two subjects, or changed in what it says. So no copies."""


def shared_text(left: Profile, right: Profile) -> Likeness | None:
    """How two notes are copies: by most of their lines or words, or one within the other."""
    shared = len(left.lines & right.lines)
    share = shared / (len(left.lines | right.lines) or 1)
    shorter, longer = sorted((left, right), key=lambda profile: len(profile.source))
    if share <= _SAME_LINES:
        is_alike_in_length = len(longer.source) <= min(2 * len(shorter.source), _MOST_CHARACTERS)
        share = likeness(left.words, right.words, _SAME_WORDS) if is_alike_in_length else 0
    if share:
        differ = _open_differently(left, right) or _differ_in_details(shorter, longer)
        return Likeness(CopyKind.EDITED, share, differ)
    if (share := _share_within(shorter, longer)) >= _CONTAINED:
        return Likeness(CopyKind.CONTAINED, share, _differ_in_details(shorter, longer))
    return None


def own_lines(profile: Profile, other: Profile) -> Iterator[str]:
    """The lines that `other` lacks in any case or punctuation."""
    for words, line in profile.lines_by_words.items():
        if line not in other.lines and words not in other.lines_by_words:
            yield line


def _share_within(shorter: Profile, longer: Profile) -> float:
    """The share of the shorter note's words that stand in the longer as lines or sentences.

    A share under `_CONTAINED` may be given too low.
    """
    if len(shorter.words) < _FEWEST_CONTAINED_WORDS:
        return 0
    in_lines = sum(len(words_of(line)) for line in shorter.lines & longer.lines)
    # A long journal has most terms of a short note by chance, and is spared its splitting.
    text = longer.body.casefold()
    likely = {words for words in shorter.sentence_words if all(map(text.__contains__, words))}
    is_worth_it = sum(map(len, likely)) / len(shorter.words) >= _CONTAINED
    in_sentences = sum(map(len, likely & longer.sentence_words)) if is_worth_it else 0
    return min(max(in_lines, in_sentences) / len(shorter.words), 1)


def _open_differently(left: Profile, right: Profile) -> bool:
    """Whether each opens with a point that the other does not make."""
    ours, theirs = _opening(left), _opening(right)
    if not ours or not theirs or _says(right, ours) or _says(left, theirs):
        return False
    # In another script, a word that is only added may be a negation that is not known here.
    is_english = all(word.isascii() for word in (*words_of(ours.text), *words_of(theirs.text)))
    edits = changes(plain_words(ours.text), plain_words(theirs.text))
    return any((old and new) or not is_english for old, new in edits)


def _opening(profile: Profile) -> Sentence | None:
    return next((sentence for sentence in profile.sentences if not sentence.is_heading), None)


def _says(profile: Profile, sentence: Sentence) -> bool:
    return words_of(sentence.text) in profile.sentence_words


def _differ_in_details(left: Profile, right: Profile) -> bool:
    """Whether a line of one is a line of the other with a negation, or another name or value."""
    if not any(own_lines(left, right)) or left.words == right.words:
        return False
    ours, theirs = (
        [(plain_words(line), line) for line in islice(own_lines(one, other), _MOST_EDITED_LINES)]
        for one, other in ((left, right), (right, left))
    )
    names = {*words_of(left.name)} ^ {*words_of(right.name)}
    for words, line in ours if theirs else ():
        score, other_words, other_line = max((likeness(words, w), w, text) for w, text in theirs)
        named = names | _named(line) | _named(other_line)
        if score >= _SAME_LINE and _changes_fact(words, other_words, named):
            return True
    return False


def _changes_fact(left: Words, right: Words, names: set[str]) -> bool:
    return any(
        any(carries_fact(word) or word in names for word in old + new)
        if old and new
        else not QUALIFIERS.isdisjoint(old + new)
        for old, new in changes(left, right)
    )


def _named(line: str) -> set[str]:
    return {word for groups in _NAMED.findall(line) for word in words_of(" ".join(groups))}
