"""Take a hook from a note's own words. It is whole sentences, or nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from memclean.language.terms import keywords

LONGEST_HOOK = 250
"""A hook may make its line long: one that is cut short can say the opposite of its note."""
_LONGEST_SUMMARY = 90
_SAMPLE = 60
# A short word before a full stop may be an abbreviation, so the sentence is taken to go on.
_SENTENCE_END = re.compile(r"(?:(?<=[^\W_]{5})|(?<=[)`가-힣]))[.!?](?= +[^ ])|[。！？।؟۔]")
_PAIRS = {"(": ")", "[": "]", "“": "”", "«": "»", "「": "」", "（": "）"}


def whole_statement(text: str) -> str:
    """All of `text` if it is short enough, else as many of its first sentences as are."""
    if len(text) <= LONGEST_HOOK:
        return text
    return text[: max(_sentence_ends(text), default=0)]


def first_sentence(paragraph: str) -> str:
    """Nothing if it is too long, or only leads in to what follows."""
    sentence = paragraph[: next(_sentence_ends(paragraph), len(paragraph))]
    is_whole = len(sentence) <= LONGEST_HOOK and not sentence.endswith((":", "：", ",", "?", "？"))
    return sentence.removesuffix(".") if is_whole else ""


def summary_of(labels: Sequence[str], title: str, room: int = _LONGEST_SUMMARY) -> str:
    """A hook for many entries: their labels if all fit, else their commonest subjects."""
    labels = list(dict.fromkeys(filter(None, labels)))
    if len(whole := "; ".join(labels)) <= room:
        return whole
    known = keywords(title)
    counts = Counter(w for label in labels[:_SAMPLE] for w in keywords(label) if w not in known)
    subjects = [word for word, _ in counts.most_common(20)] or labels[:20]
    while len(", ".join(subjects)) > room:
        subjects.pop()
    return ", ".join(subjects)


def _sentence_ends(text: str) -> Iterator[int]:
    """Only the sure ones, within the length of a hook."""
    for stop in _SENTENCE_END.finditer(text, 0, LONGEST_HOOK + 2):
        before, after = text[: stop.end()], text[stop.end() :].lstrip()[:1]
        is_closed = all(before.count(mark) == before.count(_PAIRS[mark]) for mark in _PAIRS)
        is_unquoted = not before.count("`") % 2 and not before.count('"') % 2
        goes_on = stop[0] in ".!?" and (after.islower() or after.isdigit())
        if is_closed and is_unquoted and not goes_on and len(before) <= LONGEST_HOOK:
            yield stop.end()
