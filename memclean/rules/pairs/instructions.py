"""Compare each note's main point with the instructions that the agent loads."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from memclean.model.finding import Clue
from memclean.model.project import Instructions
from memclean.rules.pairs.profile import profile_of
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.similarity.account import Account, Statement
from memclean.text.similarity.disagreement import Disagreement, disagreement
from memclean.text.similarity.sentences import Sentence, dice, quoted, sentences_of
from memclean.text.similarity.siblings import are_siblings
from memclean.text.similarity.terms import Terms, families_of

_MOST_SENTENCES = 3_000
_NEAREST = 6
_SAME_POINT, _WITHIN_RULE, _WITHIN_POINT = 0.65, 0.3, 0.5
# A longer note is redundant only if the instructions know most of its words.
_FEW_SENTENCES, _COVERED_NOTE = 5, 0.6
_ENOUGH_SHARED = 4
_BRIEF_SENTENCE, _SAME_SUBJECT = 7, 0.6


class Echo(NamedTuple):
    """A note's sentence that an instruction repeats or contradicts."""

    note: Document
    sentence: Sentence
    file: str
    instruction: Clue
    clash: str | None


def echoes_of(store: Store) -> list[Echo]:
    return store.derived(_echoes)


def _echoes(store: Store) -> list[Echo]:
    files = store.evidence.project.instructions if store.evidence.project else ()
    if not files:
        return []
    book, known = store.carried.get(_echoes, (None, {}))
    if book is None or book.files != files:
        book, known = _Rulebook(files), {}
    found = {note: known[note] if note in known else book.echo(note) for note in store.memories}
    store.carried[_echoes] = (book, found)
    return [echo for echo in found.values() if echo]


class _Rulebook:
    def __init__(self, files: Sequence[Instructions]) -> None:
        self.files = files
        self._file_of = {
            sentence: file
            for file in files
            for sentence in sentences_of(file.text, most=_MOST_SENTENCES)
            if _is_instruction(sentence)
        }
        self._place = {sentence: at for at, sentence in enumerate(self._file_of)}
        self._holding: dict[int, list[Sentence]] = defaultdict(list)
        for sentence in self._file_of:
            for term in sentence.terms | families_of(sentence.terms):
                self._holding[term].append(sentence)

    def echo(self, note: Document) -> Echo | None:
        profile = profile_of(note)
        nearest = self._nearest(profile.gist)
        # In a layout whose store is the project itself, a page may be one of the instructions.
        nearest = [s for s in nearest if self._file_of[s].text != note.text]
        if not nearest:
            return None
        ours, theirs = profile.account, Account(nearest, nearest)
        if clash := disagreement(ours, theirs):
            return (
                self._echo(note, clash.left, clash.right, clash.what) if _is_plain(clash) else None
            )
        said = [s.terms for s in profile.sentences if not s.is_reason and not s.is_heading]
        terms = frozenset().union(*said)
        known = sum(term in self._holding for term in terms)
        if len(said) > _FEW_SENTENCES and known < _COVERED_NOTE * len(terms):
            return None
        repeats = [
            (point, rule)
            for point in ours.points
            for rule in nearest
            if _repeats(ours.statement(point), rule) and not are_siblings(ours, point, theirs, rule)
        ]
        best = max(repeats, key=lambda pair: dice(pair[0].terms, pair[1].terms), default=None)
        return self._echo(note, *best, None) if best else None

    def _nearest(self, gist: Terms) -> list[Sentence]:
        hits = Counter(
            chain.from_iterable(self._holding.get(term, ()) for term in gist | families_of(gist))
        )
        near = [
            s
            for s, shared in hits.items()
            if shared * 2 >= min(len(s.terms), len(gist), 2 * _ENOUGH_SHARED)
        ]
        near.sort(key=lambda s: (-dice(s.terms, gist), self._place[s]))
        return near[:_NEAREST]

    def _echo(self, note: Document, ours: Sentence, theirs: Sentence, clash: str | None) -> Echo:
        name = self._file_of[theirs].name
        return Echo(note, ours, name, Clue(quoted(theirs), f"{name}:{theirs.line}"), clash)


def _is_instruction(sentence: Sentence) -> bool:
    """Examples, quotations and lead-ins order nothing by themselves."""
    is_aside = sentence.text.startswith(('"', "“")) or sentence.text.endswith(":")
    return not (is_aside or sentence.is_heading or sentence.is_code or sentence.is_reason)


def _is_plain(clash: Disagreement) -> bool:
    """Among hundreds of instructions, one always resembles a note by chance."""
    if not clash.is_sure or not clash.is_main_point:
        return False
    ours, theirs = clash.left.terms, clash.right.terms
    is_brief = max(len(ours), len(theirs)) <= _BRIEF_SENTENCE
    return is_brief or (clash.sameness >= _SAME_SUBJECT and dice(ours, theirs) >= _WITHIN_POINT)


def _repeats(point: Statement, rule: Sentence) -> bool:
    """What the point rules out may be left unsaid: "use pnpm, not npm" repeats "use pnpm"."""
    asserted = frozenset().union(*(clause.terms for clause in point.asserted))
    return any(
        dice(terms, rule.terms) >= _SAME_POINT
        or (terms <= rule.terms and dice(terms, rule.terms) >= _WITHIN_RULE)
        or (rule.terms <= terms and dice(terms, rule.terms) >= _WITHIN_POINT)
        for terms in (point.sentence.terms, asserted)
    )
