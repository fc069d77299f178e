"""Find the words that could be paths. Whether one is, only the project's history can say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_PART = r"[^\s`'\"“”‘’,;|=()\[\]，。、；（）「」：]"
# Scanning for the separator is quick; the word's start is then read backwards.
_TAIL = re.compile(rf"[/\\.]{_PART}++|/")
_HEAD = re.compile(rf"{_PART}*+")
_SUFFIX = re.compile(r"(?::\d|::|:[A-Za-z_]+(?:\W|$)|#|(?<=\.\w\w)[가-힣]|(?<=\w\w\w)[가-힣]+$).*")
_NOT_A_PATH = re.compile(r"://|[*?{}<>$%]|\.\.\.|…")
_LONGEST = 300


class CitedPath(NamedTuple):
    path: str
    """As it is spelled, without a line number or an anchor."""
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.path)


def find_cited_paths(text: str, start: int, end: int) -> Iterator[CitedPath]:
    """Never a URL, a glob or a template."""
    floor = start
    for tail in _TAIL.finditer(text, start, end):
        before = text[max(floor, tail.start() - _LONGEST) : tail.start()]
        head = _HEAD.match(before[::-1])
        at, floor = tail.start() - (head.end() if head else 0), tail.end()
        word = text[at:floor]
        bare = word.lstrip("*@")
        if cited := as_cited_path(bare.rstrip("*.:!?"), at + len(word) - len(bare), word):
            yield cited


def as_cited_path(word: str, start: int, marked: str = "") -> CitedPath | None:
    """`marked` is the word with its stars, which are emphasis or else a glob."""
    if len(word) > _LONGEST or "/*" in marked or "*/" in marked or _NOT_A_PATH.search(word):
        return None
    path = _SUFFIX.sub("", word)
    return CitedPath(path, start) if path.strip("./\\") and path.isprintable() else None
