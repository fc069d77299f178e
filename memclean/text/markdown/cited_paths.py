"""Find the words that could be paths. Whether one is, only the project's history can say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex

_PART = r"[^\s`'\"“”‘’,;|=()\[\]，。、；（）「」：]"
# Scanning for the separator is quick; the word's start is then read backwards.
_TAIL = lazy_regex(rf"[/\\.]{_PART}++|/")
_HEAD = lazy_regex(rf"{_PART}*+")
# A line number, a symbol, an anchor, or a Korean or Japanese particle.
_SUFFIX = lazy_regex(r"(?::\d|::|:[A-Za-z_]+(?:\W|$)|#|(?<=[a-z])[가-힣ぁ-ん]+$).*")
_NOT_A_PATH = lazy_regex(r"://|[*?{}<>$%]|\.\.\.|…")
_LONGEST = 300
SOURCE_EXTENSION = (
    r"\.(?:pyi?|[cm]?[jt]sx?|go|rs|rb|php|java|kts?|scala|swift|[ch](?:pp)?|cc|cs|fs|exs?|erl|hs|jl"
    r"|lua|pl|[rR]|dart|zig|clj|ml|mm?|sql|(?:ba|z)?sh|bats|ps1|vue|svelte|astro|razor|xaml|cshtml"
    r"|s?css|mdx?|rst|tex|tf|bicep|proto|gradle|nix)"
)


class CitedPath(NamedTuple):
    """A word that could be a path, and where it starts."""

    path: str
    """As it is spelled, without a line number or an anchor."""
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.path)


def is_source(path: str) -> bool:
    """Whether it names code or prose, which people write, and not data, which a run may make."""
    return re.search(rf"{SOURCE_EXTENSION}\Z", path) is not None


def find_cited_paths(text: str, start: int, end: int) -> Iterator[CitedPath]:
    """The words in `text[start:end]` that could be paths: no URL, glob or template."""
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
