"""The words of a title that say what it is about."""

from memclean.text.file_names import NOTE_TYPES
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.wording import word_set

_WORD = lazy_pattern(r"[^\W\d_][^\W_]{2,30}")
_EMPTY = word_set(
    "about after all also always and any are before but can does don each every for from "
    "has have how index into its memory more must never new not note notes one only other "
    "over see should than that the then they this use used uses via was what when where "
    "which why will with without you your"
).union(NOTE_TYPES)


def keywords(text: str) -> list[str]:
    """In lower case and in order, each once."""
    return [word for word in dict.fromkeys(_WORD.findall(text.lower())) if word not in _EMPTY]
