"""Tell a note that was renamed from one that is gone."""

import posixpath
from collections import Counter
from collections.abc import Mapping

from memclean.text.encoding import decode

_SHARE_OF_TEXT = 0.6


def renamed(gone: Mapping[str, bytes], arrived: Mapping[str, bytes]) -> set[str]:
    """Return those of `gone` whose text mostly lives on in one file that has arrived."""
    old = {path: lines_of(data) for path, data in gone.items()}
    new = {path: lines_of(data) for path, data in arrived.items()}
    # A line that several files share comes from a template, and says nothing.
    common = _repeated(old) | _repeated(new)
    homes = {line: path for path, lines in new.items() for line in lines - common}
    found = set()
    for path, lines in old.items():
        own = lines - common
        shared: Counter[str] = Counter()
        for line in own & homes.keys():
            # The same name in another folder is half of the evidence.
            weight = 2 if posixpath.basename(homes[line]) == posixpath.basename(path) else 1
            shared[homes[line]] += weight * len(line)
        if shared and max(shared.values()) >= _SHARE_OF_TEXT * sum(map(len, own)):
            found.add(path)
    return found


def lines_of(data: bytes) -> set[str]:
    return {line.strip() for line in decode(data).text.split("\n")} - {"", "---"}


def _repeated(files: Mapping[str, set[str]]) -> set[str]:
    counts = Counter(line for lines in files.values() for line in lines)
    return {line for line, count in counts.items() if count > 1}
