"""Hold a message against all of a store's feedback notes at once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from memclean.model.snapshot import short_digest
from memclean.rules.feedback.claims import guidance_of, is_feedback
from memclean.rules.feedback.speech import Remark, remarks_in
from memclean.rules.feedback.verdict import Verdict, verdicts_on
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.similarity.rivals import CHOICES
from memclean.text.similarity.terms import terms_of

LONGEST_MESSAGE = 8_000


def abridged(message: str) -> str:
    """Around a long paste, the person's own words come first or last."""
    half = LONGEST_MESSAGE // 2 - 1
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:half]}\n\n{message[-half:]}"


class Subjects:
    def __init__(self, notes: Sequence[Document]) -> None:
        self._notes = notes

    @cached_property
    def key(self) -> str:
        """Changes when a verdict may."""
        return short_digest(*(note.path + note.file.digest for note in self._notes))

    def come_up_in(self, message: str) -> bool:
        return bool(self._notes and self.verdicts(abridged(message)))

    def verdicts(self, message: str) -> dict[str, list[Verdict]]:
        found: dict[str, list[Verdict]] = defaultdict(list)
        for remark in remarks_in(message, self._is_of_interest):
            for note in self._candidates(remark):
                for verdict in verdicts_on(note.derived(guidance_of), remark):
                    found[note.path].append(verdict)
        return found

    def _is_of_interest(self, sentence: str) -> bool:
        return not self._by_term.keys().isdisjoint(terms_of(sentence)) or bool(
            CHOICES.named(sentence.lower())
        )

    def _candidates(self, remark: Remark) -> list[Document]:
        keys: set[int] = set(remark.retracted.terms if remark.retracted else ())
        for stance in remark.stances:
            keys |= stance.core | {-1 - family for family, _ in stance.choices.values()}
        positions = {at for key in keys for at in self._by_term.get(key, ())}
        return [self._notes[at] for at in sorted(positions)]

    @cached_property
    def _by_term(self) -> dict[int, set[int]]:
        index: dict[int, set[int]] = defaultdict(set)
        for at, note in enumerate(self._notes):
            for claim in note.derived(guidance_of).claims:
                for key in claim.stance.core | {-1 - f for f, _ in claim.stance.choices.values()}:
                    index[key].add(at)
        return index


def subjects_of(store: Store) -> Subjects:
    return Subjects([note for note in store.notes if is_feedback(note)])
