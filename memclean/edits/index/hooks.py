"""Take a hook from a note's own words. It is whole sentences, or nothing."""

from collections import Counter
from collections.abc import Sequence

from memclean.language.splitting import safe_cuts
from memclean.language.terms import keywords
from memclean.text.wording import listed

LONGEST_HOOK = 250
"""A hook may make its line long: one that is cut short can say the opposite of its note."""
_LONGEST_SUMMARY = 120
_MOST_SUBJECTS = 5
_SAMPLE = 60


def whole_statement(text: str, room: int = LONGEST_HOOK) -> str:
    """All of `text` if it is short enough, else as many of its first sentences as are."""
    if len(text) <= room:
        return text
    return text[: max(safe_cuts(text, room), default=0)]


def first_sentence(paragraph: str) -> str:
    """A paragraph's first sentence, or nothing if it is too long or only a lead-in."""
    sentence = paragraph[: next(safe_cuts(paragraph, LONGEST_HOOK), len(paragraph))]
    is_whole = len(sentence) <= LONGEST_HOOK and not sentence.endswith((":", "：", ",", "?", "？"))
    return sentence.removesuffix(".") if is_whole else ""


def summary_of(labels: Sequence[str], title: str, room: int = _LONGEST_SUMMARY) -> str:
    """A hook for many entries: all their labels, or their shared subjects and whole examples."""
    labels = list(dict.fromkeys(filter(None, labels)))
    if len(whole := "; ".join(labels)) <= room:
        return whole
    known = keywords(title)
    words = (word for label in labels[:_SAMPLE] for word in keywords(label))
    counts = Counter(word for word in words if word.isalpha() and word not in known)
    subjects = [word for word, count in counts.most_common(_MOST_SUBJECTS) if count > 2]
    while len(listed(subjects, _MOST_SUBJECTS)) > room // 3:
        subjects.pop()
    about = f"entries on {listed(subjects, _MOST_SUBJECTS)}" if subjects else "more entries"
    room -= len(f"{about}, such as: ")
    named = set()
    for label in sorted(labels, key=len):
        if (room := room - len(label) - 2) < 0:
            break
        named.add(label)
    examples = "; ".join(label for label in labels if label in named)
    return f"{about}, such as: {examples}" if examples else about
