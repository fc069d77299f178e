"""Hold a message against all of a store's feedback notes at once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from memclean.language.requests.spelling import quick_terms
from memclean.language.requests.user_requests import remarks_in
from memclean.model.snapshot import short_digest
from memclean.rules.feedback.bearing import Bearing, bearings_on
from memclean.rules.feedback.claims import guidance_of, topic_of
from memclean.store.document import Document
from memclean.store.store import Store

LONGEST_MESSAGE = 8_000
_REMEMBERED = 1024


def abridged(message: str) -> str:
    """Around a long paste, the person's own words come first or last."""
    half = LONGEST_MESSAGE // 2 - 1
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:half]}\n\n{message[-half:]}"


class Subjects:
    def __init__(self, notes: Sequence[Document]) -> None:
        self._notes = notes
        # Forks, the queue and history.jsonl hold copies of a message, and people repeat themselves.
        self.bearings = lru_cache(_REMEMBERED)(self._bearings)
        self._touched_by = lru_cache(_REMEMBERED)(self._find_touched)

    @cached_property
    def key(self) -> str:
        """Changes when a bearing may."""
        return short_digest(*(note.path + note.file.digest for note in self._notes))

    def come_up_in(self, message: str) -> bool:
        return bool(self._notes and self.bearings(abridged(message)))

    def _bearings(self, message: str) -> dict[str, list[Bearing]]:
        """How a message bears on each note, by the note's path."""
        found: dict[str, list[Bearing]] = defaultdict(list)
        if self._by_term.keys().isdisjoint(quick_terms(message)):
            return found
        for remark in remarks_in(message, self._touched_by):
            for note in self._touched_by(remark.sentence):
                for bearing in bearings_on(note.derived(guidance_of), remark):
                    found[note.path].append(bearing)
        return found

    def _find_touched(self, sentence: str) -> list[Document]:
        """The notes that a sentence touches. Most touch none, and need no parsing."""
        terms = quick_terms(sentence)
        near = {at for term in self._by_term.keys() & terms for at in self._by_term[term]}
        notes = map(self._notes.__getitem__, sorted(near))
        return [note for note in notes if note.derived(guidance_of).is_touched_by(terms)]

    @cached_property
    def _by_term(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = defaultdict(list)
        for at, note in enumerate(self._notes):
            for term in topic_of(note):
                index[term].append(at)
        return index


def subjects_of(store: Store) -> Subjects:
    return Subjects([note for note in store.notes if note.is_feedback])
