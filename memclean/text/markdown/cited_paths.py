"""Find the words that could be paths. Whether one is, only the project's history can say."""

from collections.abc import Iterator
from typing import NamedTuple

from memclean.text.lazy_pattern import lazy_pattern

_PART = r"[^\s`'\"“”‘’,;|=()\[\]，。、；（）「」：]"
# Scanning for the separator is quick; the word's start is then read backwards.
_TAIL = lazy_pattern(rf"[/\\.]{_PART}++|/")
_HEAD = lazy_pattern(rf"{_PART}*+")
# A line number, a symbol, an anchor, or a Korean or Japanese particle.
_SUFFIX = lazy_pattern(r"(?::\d|::|:[A-Za-z_]+(?:\W|$)|#|(?<=[a-z])[가-힣ぁ-ん]+$).*")
_NOT_A_PATH = lazy_pattern(r"://|[*?{}<>$%]|\.\.\.|…")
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
        # Stars at a word's ends are emphasis, unless they touch a slash or a dot.
        is_glob = "/*" in word or "*/" in word or word.startswith("*.")
        start_at = at + len(word) - len(bare)
        if not is_glob and (cited := as_cited_path(bare.rstrip(".:!?"), start_at)):
            yield cited


def as_cited_path(word: str, start: int) -> CitedPath | None:
    path = _SUFFIX.sub("", word[: _LONGEST + 1]).rstrip("*.")
    if len(word) > _LONGEST or _NOT_A_PATH.search(path) or not path.isprintable():
        return None
    return CitedPath(path, start) if path.strip("./\\") else None
