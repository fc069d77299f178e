"""Whether a statement needs the one before it."""

from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import word_set

LEANS_BACK = word_set(
    "it its this that these those they such so but then otherwise instead hence therefore thus"
)
_POINTS_BACK = word_set("it its this these those they them such same above former latter")
_LABEL = lazy_regex(r"\A\**+[\w ]{1,20}+\**+:")
_LETTERS = lazy_regex(r"[\w-]++")
_OPENING = 4


def refers_back(text: str) -> bool:
    """Whether a statement opens with words that lean on the one before, as "Verified it" does."""
    opening = _LETTERS.findall(_LABEL.sub("", text).casefold())[:_OPENING]
    return not (LEANS_BACK.isdisjoint(opening[:1]) and _POINTS_BACK.isdisjoint(opening))
