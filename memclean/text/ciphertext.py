"""Recognise a text that holds nothing but encrypted or encoded data."""

import re

_DATA = re.compile(r"[A-Za-z0-9+/=_-]{22,}")
_HEX = re.compile(r"[0-9a-f]{48,}|[0-9A-F]{48,}")
_ARMOUR = re.compile(r"-----(?:BEGIN|END) [A-Z0-9 ]+-----|(?:Version|Comment): .*")
_JSON_PAIR = re.compile(r'\s*"[^"]+": \S+')


def is_ciphertext(text: str) -> bool:
    """No line is prose, and most of it is base64 or hex: bare, armoured, prefixed or in JSON."""
    lines = []
    for line in text.split("\n"):
        if _ARMOUR.fullmatch(line := line.strip()):
            continue
        if " " in line and not (text.startswith("{") and not _JSON_PAIR.sub("", line).strip("{}")):
            return False
        lines.append(line)
    data = sum(len(run) for line in lines for run in _DATA.findall(line) if _is_random(run))
    return 2 * data > sum(map(len, lines)) and "://" not in text


def _is_random(run: str) -> bool:
    """Paths and identifiers use the same characters, but are mostly of one case."""
    upper, lower = sum(map(str.isupper, run)), sum(map(str.islower, run))
    return 4 * min(upper, lower) >= upper + lower > 0 or bool(_HEX.fullmatch(run))
