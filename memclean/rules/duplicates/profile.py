"""What is worked out once for each note."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from memclean.language.sentences import Sentence, quoted, read_sentences, sentences_of
from memclean.language.similarity.words import Words, words_of
from memclean.language.terms import Terms, term_counts
from memclean.model.finding import Clue
from memclean.rules.duplicates.statements import stand_alone
from memclean.store.document import Document
from memclean.store.passages import as_note, is_comparable
from memclean.text.file_names import is_daily_log

_OPENING_SENTENCES = 4
_OPENING_CHARACTERS = 4_000
_SHORTEST_TELLING_BODY = 16


class Profile:
    """A note's terms, lines and sentences, each read when it is first asked for."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.name = f"{document.stem} {document.field('name')}"
        self.description = document.field("description")
        # With its secrets: two notes that differ only in a masked value are not the same.
        self.source = document.source[document.body_start :]
        self.body = document.body
        self.passage = document.derived(as_note)
        self._first_line = document.text.count("\n", 0, document.body_start) + 1

    @cached_property
    def digest(self) -> str:
        """Names it for as long as its text stays the same."""
        return self.passage.digest

    @cached_property
    def counts(self) -> Counter[str]:
        """How often it uses each term."""
        return term_counts(f"{self.name}\n{self.description}\n{self.body}")

    @cached_property
    def terms(self) -> Terms:
        """The terms of its body."""
        headline = term_counts(f"{self.name}\n{self.description}")
        return frozenset(self.counts) - {t for t, n in headline.items() if n == self.counts[t]}

    @cached_property
    def fingerprint(self) -> str:
        """Equal for notes with the same body. A stub's description counts too."""
        body = " ".join(self.source.split())
        return body if len(body) >= _SHORTEST_TELLING_BODY else f"{body} {self.description}".strip()

    @cached_property
    def lines(self) -> frozenset[str]:
        """The distinct lines of its body."""
        return frozenset(filter(None, map(str.strip, self.source.split("\n"))))

    @cached_property
    def lines_by_words(self) -> dict[Words, str]:
        """Its lines, without those that differ from another only in case or punctuation."""
        return {words: line for line in sorted(self.lines) if (words := words_of(line))}

    @cached_property
    def sentence_words(self) -> frozenset[Words]:
        """The words of each of its sentences."""
        return frozenset(words_of(sentence.text) for sentence in self.sentences)

    @cached_property
    def words(self) -> Words:
        """The words of its body, in order."""
        return words_of(self.source)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences of its body, or of the start of a very long one."""
        return sentences_of(self.body, self._first_line)

    @cached_property
    def main_points(self) -> list[Sentence]:
        """The first sentence of its body and of its description, if they stand alone."""
        document = self.document
        opening = document.body[:_OPENING_CHARACTERS]
        texts = [islice(read_sentences(opening, self._first_line), _OPENING_SENTENCES)]
        if field := document.header_field("description"):
            texts.append(islice(read_sentences(field.value, document.line_at(field.start)), 1))
        firsts = (next(stand_alone(sentences), None) for sentences in texts)
        return [first[0] for first in firsts if first and first[1]]

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def is_guidance(self) -> bool:
        """Whether it is a feedback or user note, which holds until someone withdraws it."""
        return self.document.is_feedback or self.document.type == "user"

    def quote(self, sentence: Sentence) -> Clue:
        """One of its sentences, as evidence."""
        path = self.document.path
        return Clue(quoted(sentence), f"{path}:{sentence.line}", path, sentence.line)


def comparable(notes: Iterable[Document]) -> list[Profile]:
    """The profiles of the notes whose text is known. Each is kept while its file stays the same."""
    readable = filter(is_comparable, notes)
    return [note.derived(Profile) for note in readable if not is_daily_log(note.name)]
