"""Take a hook from a note's own words. It is whole sentences, or nothing."""

from collections import Counter
from collections.abc import Sequence

from memclean.language.splitting import safe_cuts
from memclean.language.terms import keywords

LONGEST_HOOK = 250
"""A hook may make its line long: one that is cut short can say the opposite of its note."""
_LONGEST_SUMMARY = 90
_SAMPLE = 60


def whole_statement(text: str) -> str:
    """All of `text` if it is short enough, else as many of its first sentences as are."""
    if len(text) <= LONGEST_HOOK:
        return text
    return text[: max(safe_cuts(text, LONGEST_HOOK), default=0)]


def first_sentence(paragraph: str) -> str:
    """A paragraph's first sentence, or nothing if it is too long or only a lead-in."""
    sentence = paragraph[: next(safe_cuts(paragraph, LONGEST_HOOK), len(paragraph))]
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
