"""The words of a title that say what it is about."""

import re
from functools import lru_cache
from itertools import filterfalse

from memclean.language.word_lists import STOP_WORDS
from memclean.text.file_names import NOTE_TYPES

_WORD = re.compile(r"[^\W\d_][^\W_]{2,30}")
_EMPTY = STOP_WORDS | {*NOTE_TYPES, "index", "memory", "new", "note", "notes"}


# Folding an index tries many cuts, each with the same titles.
@lru_cache(maxsize=8192)
def keywords(text: str) -> tuple[str, ...]:
    """In lower case and in order, each once."""
    return tuple(filterfalse(_EMPTY.__contains__, dict.fromkeys(_WORD.findall(text.lower()))))
