"""Tell a leftover by its name."""

import re
from enum import StrEnum
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex


class StrayKind(StrEnum):
    TEMP = "temp file"
    SWAP = "editor's swap file"
    BACKUP = "backup copy"
    CONFLICT = "sync-conflict copy"
    LOOKALIKE = "copy"
    """Named as a copy would be, but so is "phase 2.md": only the content can tell."""


class Leftover(NamedTuple):
    kind: StrayKind
    original: str | None
    """The path of the file that it is a copy of, if its name says so."""


_STEM = r"(?P<stem>.+?)"
_FILE = r"(?P<stem>.+?\.\w+)"
_SUFFIX = r"(?P<suffix>\.\w+)?"
_MARKDOWN = r"(?P<suffix>\.md)"
_SERIAL = r"(?:[._-](?!.*\.md$)[\w.:-]+|\d+)?"
_CONFLICT_WORDS = (
    "conflicted|case conflict|sfconflict|conflict copy|konflikt|en conflit|en conflicto|競合|冲突"
)
_PATTERNS = [
    (kind, lazy_regex(pattern, re.IGNORECASE))
    for kind, pattern in (
        (StrayKind.TEMP, rf"[.~]syncthing[.~]{_STEM}\.tmp"),
        (StrayKind.TEMP, rf"\.?{_FILE}(?:\.[\w-]+)*?\.(?:tmp|temp|part|partial|crswap){_SERIAL}"),
        (StrayKind.TEMP, rf"{_STEM}___jb_(?:tmp|old)___"),
        (StrayKind.TEMP, rf"{_STEM}\.tmp{_MARKDOWN}"),
        (StrayKind.TEMP, r"\.tmp.*|.+\.(?:tmp|temp)|\.goutputstream-\w+"),
        (StrayKind.SWAP, rf"\.?{_FILE}\.(?:sw[a-p]|kate-swp)"),
        (StrayKind.SWAP, rf"#{_STEM}#"),
        (StrayKind.SWAP, rf"\.#{_STEM}"),
        (StrayKind.BACKUP, rf"{_STEM}(?:\.~\d+)?~"),
        (StrayKind.BACKUP, rf"{_FILE}\.(?:bak|backup|orig|rej|old|save){_SERIAL}"),
        (StrayKind.BACKUP, rf"{_STEM}\.(?:bak|orig){_MARKDOWN}"),
        (StrayKind.BACKUP, r".+\.bak"),
        (StrayKind.CONFLICT, rf"{_STEM}\.sync-conflict-[\w-]+{_SUFFIX}"),
        (StrayKind.CONFLICT, rf"{_STEM} ?[(\[][^()\[\]]*(?:{_CONFLICT_WORDS}).*[)\]]{_SUFFIX}"),
        (StrayKind.CONFLICT, rf"{_STEM} ?[(\[]conflict(?: [\d :.-]+)?[)\]]{_SUFFIX}"),
        (StrayKind.CONFLICT, rf"{_STEM}(?:_conflict-\d{{8}}-\d{{6}}|\.conflict\d*){_SUFFIX}"),
        (StrayKind.CONFLICT, rf"{_STEM}(?-i:_(?:BACKUP|BASE|LOCAL|REMOTE)_)\d+{_SUFFIX}"),
        (StrayKind.CONFLICT, rf"{_STEM}(?-i:-(?:DESKTOP|LAPTOP)-[A-Z0-9]{{7,8}}){_SUFFIX}"),
        (
            StrayKind.LOOKALIKE,
            rf"{_STEM} (?:\d{{1,2}}|\(\d+\)|(?:- )?copy(?: \(?\d+\)?)?){_MARKDOWN}",
        ),
    )
]
# Nearly every note has such a name, and none of the patterns needs trying on it.
_ORDINARY = lazy_regex(r"(?!.*(?:conflict-\d|TOP-|[A-Z]_\d))[\w-]+\.md")


def leftover(path: str) -> Leftover | None:
    folder, slash, name = path.rpartition("/")
    if _ORDINARY.fullmatch(name):
        return None
    for kind, pattern in _PATTERNS:
        if match := pattern.fullmatch(name):
            original = "".join(part or "" for part in match.groupdict().values())
            return Leftover(kind, folder + slash + original if original else None)
    return None


def is_stray(path: str) -> bool:
    """Whether the name alone shows that this is no note."""
    found = leftover(path)
    return found is not None and found.kind is not StrayKind.LOOKALIKE
