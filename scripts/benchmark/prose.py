"""Endless technical English, dressed the way agents write their notes.

The words follow a Markov chain over the comments of Python's own library, so their frequencies are
those of real prose. The same seed gives the same text under the same Python release.
"""

import random
import re
import sysconfig
from collections import defaultdict
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path

_PACKAGES = ("", "asyncio", "email", "http", "logging", "multiprocessing", "unittest", "urllib")
_COMMENT_OR_DOCSTRING = re.compile(r'(?:^ *# .*\n)+|"""[^"]+"""', re.MULTILINE)
_PLAIN_SENTENCE = re.compile(r"(?<!\S)[A-Z][a-z]*(?: [A-Za-z][a-z'-]*,?){4,40}(?=[.:;])")
_END = ""
_AT_WORK = (
    *("deploy", "release", "branch", "commit", "review", "staging", "migration", "CI", "PR"),
    *("token", "auth", "user", "never", "always", "before", "until", "fixed", "was", "sprint"),
)
_FOLDERS = ("src", "docs", "tests", "scripts", "src/api", "src/core", ".github/workflows")
_SUFFIXES = ("py", "ts", "md", "rs", "json", "yml")
_UNITS = ("ms", "s", "MB", "lines", "tests", "files", "retries")
_FIRST_DAY = date(2026, 1, 1)


@cache
def _followers() -> dict[str, list[str]]:
    library = Path(sysconfig.get_path("stdlib"))
    followers = defaultdict(list)
    for module in sorted(path for name in _PACKAGES for path in (library / name).glob("*.py")):
        for block in _COMMENT_OR_DOCSTRING.findall(module.read_text("utf-8", "replace")):
            for sentence in _PLAIN_SENTENCE.findall(" ".join(block.replace("#", " ").split())):
                for word, following in pairwise([_END, *sentence.split(), _END]):
                    followers[word].append(following)
    return dict(followers)


@cache
def _nouns() -> list[str]:
    after_the = {word for word in _followers()["the"] if word.isalpha() and word.islower()}
    return sorted(word for word in after_the if len(word) > 3)


class Prose:
    """Text on one subject: a few nouns and names come back again and again."""

    def __init__(self, dice: random.Random) -> None:
        self._dice = dice
        self.subject = dice.sample(_nouns(), 6)
        self._names = [self._name() for _ in range(8)]

    def sentence(self) -> str:
        words = self._words()
        for _ in range(len(words) // 4):
            words.insert(self._dice.randrange(1, len(words)), self._detail())
        if self._dice.random() < 0.25:
            words[0], words[2] = f"**{words[0]}", f"{words[2]}**"
        return " ".join(words).rstrip(",") + "."

    def phrase(self) -> str:
        """Plain words that are safe in YAML and in a link's label."""
        return " ".join([*self._words()[:12], "for", *self.subject[:2]])

    def sentences(self, most: int) -> str:
        return " ".join(self.sentence() for _ in range(self._dice.randint(1, most)))

    def block(self) -> str:
        dice, roll = self._dice, self._dice.random()
        if roll < 0.45:
            return self.sentences(4)
        if roll < 0.72:
            return "\n".join(f"- {self.sentence()}" for _ in range(dice.randint(2, 5)))
        if roll < 0.96:
            return f"## {' '.join(self._words()[:4])}"
        if roll < 0.98:
            return f"```\n{dice.choice(self._names)} --{self.subject[0]} {self._path()}\n```"
        rows = (f"| `{name}` | {self.phrase()} |" for name in self._names)
        return "\n".join(["| Name | Meaning |", "|---|---|", *rows])

    def _words(self) -> list[str]:
        followers, words = _followers(), list[str]()
        while len(words) < 6:
            words, word = [], _END
            while (word := self._dice.choice(followers[word])) and len(words) < 24:
                words.append(word)
        return words

    def _detail(self) -> str:
        dice, roll = self._dice, self._dice.random()
        if roll < 0.24:
            return f"`{dice.choice(self._names)}`"
        if roll < 0.44:
            return dice.choice(self.subject)
        if roll < 0.56:
            return dice.choice(_AT_WORK)
        if roll < 0.68:
            return f"({dice.choice(self.subject)} #{dice.randrange(2000)})"
        if roll < 0.80:
            return f"{dice.randrange(500)} {dice.choice(_UNITS)}"
        if roll < 0.86:
            return f"v{dice.randrange(9)}.{dice.randrange(30)}:"
        if roll < 0.97:
            return dice.choice("——→")
        if roll < 0.99:
            return f"`{self._path()}`"
        return str(_FIRST_DAY + timedelta(dice.randrange(150)))

    def _name(self) -> str:
        first, second = self._dice.choice(self.subject), self._dice.choice(_nouns())
        spellings = (f"{first}_{second}", f"{first}{second.title()}()", f"{first}.{second}")
        return self._dice.choice([*spellings, spellings[0].upper()])

    def _path(self) -> str:
        dice = self._dice
        return f"{dice.choice(_FOLDERS)}/{dice.choice(self.subject)}.{dice.choice(_SUFFIXES)}"
