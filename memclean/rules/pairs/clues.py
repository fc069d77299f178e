"""Quote sentences as evidence."""

from memclean.model.finding import Clue
from memclean.rules.pairs.judge import Pair
from memclean.store.document import Document
from memclean.text.similarity.sentences import Sentence, quoted


def quote(note: Document, sentence: Sentence) -> Clue:
    source = f"{note.path}:{sentence.line}"
    return Clue(quoted(sentence), source, note.path, sentence.line)


def clashing_quotes(pair: Pair) -> tuple[Clue, ...]:
    """The two sentences that disagree."""
    clash = pair.comparison.disagreement
    return tuple(map(quote, pair.notes, (clash.left, clash.right))) if clash else ()
