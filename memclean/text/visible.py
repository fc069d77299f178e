"""Show text literally: nothing in it may steer a terminal or reorder a line."""

import re

from memclean.text.encoding import STRAY_BYTES
from memclean.text.lazy_regex import lazy_regex

UNSEEN = lazy_regex(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f]"
    f"|{STRAY_BYTES.pattern}"
    # Joiners are part of emoji and of many scripts, but have no business beside ASCII.
    "|(?<![^\x00-\x7f])[\u200c\u200d]|[\u200c\u200d](?![^\x00-\x7f])"
)
_FILLERS = "\u115f\u1160\u3164\uffa0"
"""The only ones of those that Python calls printable."""


def visible(line: str) -> str:
    """One line, with control, bidi and invisible characters spelled out."""
    if line.isprintable() and (line.isascii() or not any(map(line.__contains__, _FILLERS))):
        return line
    return UNSEEN.sub(_spelled, line)


def _spelled(match: re.Match[str]) -> str:
    if STRAY_BYTES.match(match[0]):
        return "\ufffd" * len(match[0])
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else f"<U+{code:04X}>"
