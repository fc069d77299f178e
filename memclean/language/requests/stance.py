"""One thing that a note or the person wants, or does not want."""

import re
from functools import cached_property

from msgspec import Struct

from memclean.language.requests.intent_patterns import VERBS, Force
from memclean.language.requests.synonyms import topic_terms
from memclean.language.similarity.amounts import Amount, amounts_in
from memclean.language.similarity.exclusive_terms import CHOICES, SETTINGS
from memclean.language.terms import Terms
from memclean.text.lazy_regex import lazy_regex

PREPOSITION = lazy_regex(
    r"\b(?:in|on|for|at|to|into|from|with|via|by|against|before|after|when(?:ever)?|during|while"
    r"|if|as|about|across|inside|under|(?:every|each|any) ?time|that|where|whether|like)\b(?!-)"
)
# Words that leave a rule's subject as wide as it was.
_EMPTY = topic_terms(
    "add adding write put include create give run follow start leave go stick have take hit send "
    "bring provide insert append new directly straight everywhere always default code "
    "codebase repo work stuff time anymore plain regular normal old whatever completely entirely "
    "altogether generally usually normally freely explicitly first ahead kind sort bit lot "
    "yourself automatically necessary possible fine ok thanks rule"
)
ACTIONS = topic_terms(" ".join(VERBS))


class Stance(Struct, frozen=True, dict=True):
    """One thing that is wanted or not, and how far that reaches."""

    matter: str
    """Its clause without the words that frame it: "mock the database in tests"."""
    wanted: bool
    force: Force
    occasion: str = ""
    """When it holds, if that was said in a clause of its own."""
    is_lapsing: bool = False
    """It gives way to a condition: "do not commit" in "do not commit unless asked"."""
    alternative: str = ""
    """What is wanted in its place: "answer in prose", for "not bullet points"."""
    is_inferred: bool = False
    """Its matter is a whole earlier clause, for which a pronoun stood."""

    @cached_property
    def core(self) -> Terms:
        """What is wanted or not. A lone verb takes in what follows it: "commit to main"."""
        first, *rest = self._parts
        needs_more = self.is_lone_verb or not first
        return first | next(filter(None, rest), frozenset()) if needs_more else first

    @property
    def is_lone_verb(self) -> bool:
        first = self._parts[0]
        return len(first) == 1 and first <= ACTIONS and self.matter.split()[0] in VERBS

    @cached_property
    def _parts(self) -> list[Terms]:
        return [topic_terms(part) - _EMPTY for part in PREPOSITION.split(self.matter)]

    @cached_property
    def lead(self) -> Terms:
        """The first word of the core, which tells it apart: "force" in "force push"."""
        words = (topic_terms(word) & self.core for word in re.split(r"[\s-]", self.matter))
        return next(filter(None, words), frozenset())

    @cached_property
    def name(self) -> Terms:
        """A word that stands for the whole matter, if there is one: a thing, or a banned act."""
        is_banned_act = not self.wanted and self.core == self.lead
        return self.lead if is_banned_act else self.lead - ACTIONS

    @cached_property
    def terms(self) -> Terms:
        return topic_terms(f"{self.matter} {self.occasion}") - _EMPTY

    @cached_property
    def setting(self) -> Terms:
        """Where or when it holds."""
        return self.terms - self.core

    @cached_property
    def context(self) -> Terms:
        return topic_terms(self.alternative)

    @cached_property
    def choices(self) -> dict[str, tuple[int, int]]:
        return CHOICES.named(self.matter)

    @cached_property
    def amounts(self) -> list[Amount]:
        return list(amounts_in(self.matter))

    @cached_property
    def places(self) -> set[tuple[int, int]]:
        return set(SETTINGS.named(f"{self.matter} {self.occasion}").values())
