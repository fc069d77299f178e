"""Where a claim comes from."""

import re

from memclean.text.lazy_pattern import lazy_pattern

FOOTNOTE = lazy_pattern(r"\^\[[^\[\]]{1,400}+\]|^\[\^[^\[\]\s]{1,80}+\]:.*", re.MULTILINE)
INFERRED = lazy_pattern(r"\(inferred\b[^()]{0,200}+\)", re.IGNORECASE)
