"""The words of a title that say what it is about."""

import re
from functools import lru_cache
from itertools import filterfalse

from memclean.text.file_names import NOTE_TYPES
from memclean.text.wording import word_set

_WORD = re.compile(r"[^\W\d_][^\W_]{2,30}")
_EMPTY = word_set(
    "about after all also always and any are before but can does don each every for from "
    "has have how index into its memory more must never new not note notes one only other "
    "over see should than that the then they this use used uses via was what when where "
    "which why will with without you your"
).union(NOTE_TYPES)


# Folding an index tries many cuts, each with the same titles.
@lru_cache(maxsize=8192)
def keywords(text: str) -> tuple[str, ...]:
    """In lower case and in order, each once."""
    return tuple(filterfalse(_EMPTY.__contains__, dict.fromkeys(_WORD.findall(text.lower()))))
