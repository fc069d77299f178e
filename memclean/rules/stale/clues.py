"""Word the findings of the rules that report one note's mentions together."""

from collections.abc import Sequence

from memclean.language.mention import Mention
from memclean.model.finding import Clue
from memclean.store.document import Document

MOST_CLUES = 20


def quotes(document: Document, mentions: Sequence[Mention]) -> tuple[Clue, ...]:
    """The sentence of each, once."""
    clues = (
        Clue(
            mention.excerpt(document.text), path=document.path, line=document.line_at(mention.start)
        )
        for mention in mentions[:MOST_CLUES]
    )
    return tuple(dict.fromkeys(clues))


def distinct_words(mentions: Sequence[Mention]) -> list[str]:
    return list(dict.fromkeys(mention.words for mention in mentions))
