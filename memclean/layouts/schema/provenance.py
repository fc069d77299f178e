"""Where a claim comes from."""

import re

FOOTNOTE = re.compile(r"\^\[[^\[\]]{1,400}+\]|^\[\^[^\[\]\s]{1,80}+\]:.*", re.MULTILINE)
INFERRED = re.compile(r"\(inferred\b[^()]{0,200}+\)", re.IGNORECASE)
