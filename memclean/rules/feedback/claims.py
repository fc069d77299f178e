"""What a feedback note tells the agent to do."""

from dataclasses import dataclass, replace

from memclean.rules.feedback.frames import Force
from memclean.rules.feedback.stances import Stance, spelled_out, stances_in
from memclean.store.document import Document
from memclean.text.markdown import blanked
from memclean.text.similarity.sentences import sentences_of
from memclean.text.similarity.terms import Terms, terms_of

_MAIN_SENTENCES = 2
_MOST_SENTENCES = 16
_MOST_CHARACTERS = 4_000


@dataclass(frozen=True, eq=False)
class Claim:
    stance: Stance
    sentence: str
    line: int | None
    is_main: bool
    """It is the rule itself, and not a detail of how to apply it."""


@dataclass(frozen=True, eq=False)
class Guidance:
    claims: tuple[Claim, ...]
    headline: Terms
    """The words of its name, its description and its rule."""
    vocabulary: Terms
    """Those, and the words of how to apply it."""


def is_feedback(document: Document) -> bool:
    return document.type == "feedback" or (
        not document.type and document.name.lower().startswith("feedback")
    )


def guidance_of(document: Document) -> Guidance:
    sentences = _instructions(document)
    claims = [
        Claim(stance, sentence, line, at < _MAIN_SENTENCES)
        for at, (sentence, line) in enumerate(sentences)
        for stance in _stances(sentence, is_rule=at == 0)
    ]
    description = document.field("description")
    field = document.header.field("description") if document.header else None
    for sentence in sentences_of(description, most=_MAIN_SENTENCES):
        # A description may only name a topic, as "Database mocking" does.
        stances = _stances(sentence.text, is_rule=not claims)
        line = document.line_at(field.start) if field else None
        claims += (Claim(stance, sentence.text, line, True) for stance in stances if stance.force)

    headline = terms_of(" ".join([document.title, description, *(s for s, _ in sentences[:1])]))
    return Guidance(tuple(claims), headline, headline.union(*(c.stance.terms for c in claims)))


def _instructions(document: Document) -> list[tuple[str, int]]:
    """Its sentences and their lines, without reasons, headings and blocks of code."""
    blocks = [span for span in document.quiet_spans if span.kind != "code"]
    body = blanked(document.text, blocks)[document.body_start :][:_MOST_CHARACTERS]
    sentences = sentences_of(body, document.line_at(document.body_start))
    kept = [(s.text, s.line) for s in sentences if not (s.is_reason or s.is_heading)]
    return kept[:_MOST_SENTENCES]


def _stances(sentence: str, is_rule: bool) -> list[Stance]:
    """A note's rule may be put as a fact: "docs use British spelling"."""
    stances = [stance for stance in stances_in(spelled_out(sentence)) if stance.core]
    if is_rule and stances and not any(stance.force for stance in stances):
        stances[0] = replace(stances[0], force=Force.GENERAL)
    return stances
