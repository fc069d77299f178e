"""What a note says, sentence by sentence. Only the sentences that matter are read closely."""

from collections.abc import Iterator, Sequence

from memclean.model.cached import cached_property
from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.similarity.amounts import Amount
from memclean.text.similarity.assertions import clauses_of, plain
from memclean.text.similarity.rivals import SETTINGS, Families
from memclean.text.similarity.sentences import Sentence
from memclean.text.similarity.terms import Terms

_HEDGE = lazy_pattern(r"\b(?:first|alone|blindly|merely|solely|too|necessarily|not always)\b")
# What was once done is often the very reason for a ban. A decision still holds.
_STORY = lazy_pattern(
    r"(?:^(?:we|i|claude|the user|someone)|\b(?:after|when) .{1,40} (?:was|were)|\bhad) (?:once )?"
    r"(?!(?:switch|mov|migrat|decid|agree?|adopt|start|ask|want|confirm|approv|allow)ed)\w+[^e]ed\b"
)
_QUOTE = lazy_pattern(r'"[^"]*+"|`[^`]*+`')
_DENIAL = lazy_pattern(r"\b(?:not|no)\s")
_CHOSEN = lazy_pattern(
    r"\b(?:[Uu]s(?:e|es|ing)|[Pp]refers?|with|via|through|on|in|is)\s+(?:the\s+)?"
    r"(`[^`\s]{2,40}`|[A-Z][\w.+-]{1,40}\w"
    r"|[a-z]{1,20}(?:-[a-z]{1,20}){0,3}-\d{1,4}\b"
    r"|(?<=[Uu]se )[a-z][\w.+-]{1,40}(?= (?:for|to|as) ))"
)
_OWNER = lazy_pattern(r"\b([A-Z]\w{1,40}) (?:owns|leads|maintains|manages|approves)\b")
_TICKET = lazy_pattern(r"#\d+|\b[A-Z]{2,}-\d+")


class Statement:
    """A sentence, read closely."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.plain = plain(sentence.text)
        clauses = clauses_of(self.plain)
        self.asserted = [clause for clause in clauses if not clause.denied]
        self.denied = [clause for clause in clauses if clause.denied]
        self._named: dict[Families, dict[str, tuple[int, int]]] = {}

    @cached_property
    def amounts(self) -> list[Amount]:
        return [amount for clause in self.asserted for amount in clause.amounts]

    @cached_property
    def is_hedged(self) -> bool:
        """What it denies is only too early, or not enough; or it only quotes a denial."""
        text = self.sentence.text
        is_quoted = any(_DENIAL.search(quote.lower()) for quote in _QUOTE.findall(text))
        return is_quoted or bool(_HEDGE.search(self.plain))

    @cached_property
    def is_story(self) -> bool:
        return bool(_STORY.search(self.plain))

    @cached_property
    def names(self) -> list[str]:
        """Of what it says is used, and of who is in charge."""
        text = self.sentence.text
        return [*_CHOSEN.findall(text), *_OWNER.findall(text)]

    def named(self, families: Families) -> dict[str, tuple[int, int]]:
        if families not in self._named:
            self._named[families] = families.named(" ; ".join(c.text for c in self.asserted))
        return self._named[families]

    @cached_property
    def marks(self) -> dict[object, set[object]]:
        """What pins it to one case among several: a setting, a serial number, a ticket."""
        text = self.sentence.text
        marks: dict[object, set[object]] = {}
        for family, rival in SETTINGS.named(self.plain).values():
            marks.setdefault(family, set()).add(rival)
        for amount in self.amounts:
            if amount.is_serial:
                marks.setdefault(amount.measures, set()).add(amount.value)
        if tickets := _TICKET.findall(text):
            marks["ticket"] = set(tickets)
        return marks


class Account:
    """All that one note, or one file of instructions, says."""

    def __init__(
        self, sentences: Sequence[Sentence], points: Sequence[Sentence], title: Terms = frozenset()
    ) -> None:
        self.sentences = sentences
        self.points = points
        """The sentences that state its main point."""
        self.title = title
        """The terms of its name and description."""
        self._statements: dict[Sentence, Statement] = {}

    def statement(self, sentence: Sentence) -> Statement:
        if sentence not in self._statements:
            self._statements[sentence] = Statement(sentence)
        return self._statements[sentence]

    def about(self, terms: Terms) -> Iterator[Statement]:
        return (self.statement(s) for s in self.sentences if not s.terms.isdisjoint(terms))

    def mentions(self, terms: Terms) -> bool:
        return any(terms <= sentence.terms for sentence in self.sentences)

    def asserts(self, terms: Terms) -> bool:
        statements = (s for s in self.about(terms) if not s.sentence.is_reason)
        return any(terms <= clause.terms for s in statements for clause in s.asserted)

    def denies(self, terms: Terms) -> bool:
        return any(terms <= clause.terms for s in self.about(terms) for clause in s.denied)
