"""What a feedback note tells the agent to do."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from memclean.language.requests.clauses import stances_in
from memclean.language.requests.intent_patterns import Force
from memclean.language.requests.spelling import quick_terms, spelled_out, unquoted
from memclean.language.requests.stance import ACTIONS, Stance
from memclean.language.requests.synonyms import topic_terms
from memclean.language.sentences import sentences_of
from memclean.language.similarity.exclusive_terms import CHOICES
from memclean.language.terms import Terms
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex

_MAIN_SENTENCES = 2
_MOST_SENTENCES = 16
_MOST_CHARACTERS = 4_000
_OPENING = 300
_MEANS = lazy_regex(
    r"\b(?:(?:with(?! the)|via|using|through|inside|as) (?:the |an? )?((?:\S+ )?\S+)"
    r"|in (\S+))\s*$"
)
_TOOL = lazy_regex(r"[Uu]se (\S+)")


class Claim(Struct, frozen=True, eq=False):
    stance: Stance
    sentence: str
    line: int
    is_main: bool
    """It is the rule itself, and not a detail of how to apply it."""


class Guidance(Struct, frozen=True, eq=False, dict=True):
    claims: tuple[Claim, ...]
    title: Terms
    headline: Terms
    """The words of its title, its description and its first sentence."""
    vocabulary: Terms
    """Those, and the words of how to apply it."""

    def is_touched_by(self, terms: Terms) -> bool:
        """Whether a sentence with these words could be about it."""
        if not terms.isdisjoint(self._names):
            return True
        return len(terms & self._claimed) > 1 and any(
            not terms.isdisjoint(claim.stance.core) and len(terms & claim.stance.terms) > 1
            for claim in self.claims
        )

    @cached_property
    def _claimed(self) -> Terms:
        return frozenset().union(*(claim.stance.terms for claim in self.claims))

    @cached_property
    def _names(self) -> Terms:
        """Words that are enough on their own."""
        names = (claim.stance.name | _rivals(claim.stance.matter) for claim in self.claims)
        return self.title.union(*names)


def topic_of(document: Document) -> Terms:
    """What a feedback note may be about, found without parsing it."""
    body = document.body[:_MOST_CHARACTERS]
    parts = [document.stem, document.title, document.field("description"), body[:_OPENING]]
    text = " ".join([*parts, *_TOOL.findall(body)]).lower()
    return quick_terms(text) | _rivals(text)


def _rivals(text: str) -> Terms:
    return topic_terms(" ".join(CHOICES.rivals_of(text)))


def guidance_of(document: Document) -> Guidance:
    sentences = _instructions(document)
    claims = [
        Claim(stance, sentence, line, at < _MAIN_SENTENCES)
        for at, (sentence, line) in enumerate(sentences)
        for stance in _stances(sentence)
    ]
    claims += _described(document)
    if not any(claim.is_main and claim.stance.force > Force.PASSING for claim in claims):
        # The rule may be put as a fact, or with a rare verb: "docs use British spelling".
        claims = [_as_order(c) if c.sentence == claims[0].sentence else c for c in claims]

    title = topic_terms(f"{document.stem} {document.title}")
    words = [topic_terms(spelled_out(sentence)) for sentence, _ in sentences]
    headline = title.union(topic_terms(document.field("description")), *words[:1])
    orders = tuple(claim for claim in claims if claim.stance.force)
    return Guidance(orders, title, headline, headline.union(*words))


def _as_order(claim: Claim) -> Claim:
    return replace(claim, stance=replace(claim.stance, force=claim.stance.force or Force.GENERAL))


def _described(document: Document) -> Iterator[Claim]:
    field = document.header_field("description")
    if field is None:
        return
    for sentence in sentences_of(field.value, document.line_at(field.start), _MAIN_SENTENCES):
        for stance in _stances(sentence.text):
            # A description may only name a topic, as "Database mocking" does.
            if stance.force:
                yield Claim(stance, sentence.text, sentence.line, is_main=True)


def _instructions(document: Document) -> list[tuple[str, int]]:
    """Its sentences and their lines, without reasons, headings and blocks of code."""
    body = document.without_blocks[document.body_start :][:_MOST_CHARACTERS]
    sentences = sentences_of(body, document.line_at(document.body_start))
    kept = [(s.text, s.line) for s in sentences if not (s.is_reason or s.is_heading)]
    return kept[:_MOST_SENTENCES]


def _stances(sentence: str) -> Iterator[Stance]:
    for stance in stances_in(spelled_out(unquoted(sentence))):
        if stance.core:
            yield stance
            if stance.wanted and (means := _means_of(stance)):
                yield means


def _means_of(stance: Stance) -> Stance | None:
    """A rule to "install with uv" or "store in UTC" is above all about uv, or UTC."""
    found = _MEANS.search(stance.matter)
    if found is None:
        return None
    force = stance.force or (Force.GENERAL if " through " in stance.matter else Force.STATEMENT)
    means = Stance(f"use {found[1] or found[2]}", True, force)
    is_only_a_place = found[2] and (
        stance.matter.startswith(("use ", "add ")) or means.places or means.core <= ACTIONS
    )
    return means if means.core and not is_only_a_place else None
