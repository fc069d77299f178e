"""Find the passages that a note should take from the notes that are merged into it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import takewhile

from memclean.language.sentences import Sentence, sentences_of
from memclean.language.similarity.words import Words, carries_fact, plain_words, stems
from memclean.language.terms import Terms, terms_of
from memclean.rules.duplicates.fixes.note_parts import Part, parts_of
from memclean.rules.duplicates.opposites import frame_of, opposites
from memclean.store.document import Document
from memclean.store.status import retirement_of
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET

# Sentences of one template would otherwise each be held against all the others.
_MOST_COMPARED = 50
_FEWEST_SHARED = 3
_CLOSE, _CLOSE_IF_MARKED = 0.6, 0.4
"""The share of a passage's terms that one other passage must have, for it to be a repeat."""
# A long passage has most terms of a short one by chance.
_LEAST_OF_OTHER = 0.2
_PARTICULAR = lazy_regex(r"`[^`\n]++`|\d++(?:[.,:-]\d++)*+")


def lacking_parts(
    store: Store, stays: str, goes: Sequence[str], closest: Collection[Part]
) -> set[Part]:
    """The parts that say something which the note does not, and nothing against it.

    What several notes say is taken from the first. A retired note gives nothing to a live one.
    `closest` has the parts that the screen marks, which count as repeats sooner.
    """
    home, said, lacking = store.documents[stays], _Said(), set[Part]()
    said.add(parts_of(home))
    for note in (store.documents[path] for path in goes):
        if retirement_of(store, note) and not retirement_of(store, home):
            continue
        new = _with_lead_ins(note, {p for p in parts_of(note) if said.lacks(p, p in closest)})
        said.add([part for part in parts_of(note) if part in new])
        lacking |= new
    return lacking


def _with_lead_ins(note: Document, new: set[Part]) -> set[Part]:
    """A line such as "Never:" comes along exactly if an item of its list does."""
    parts, taken = parts_of(note), set(new)
    for at, part in enumerate(parts):
        if part.text.rstrip("*_ ").endswith((":", "：")) and not BULLET.match(part.text):
            items = list(takewhile(lambda item: BULLET.match(item.text), parts[at + 1 :]))
            if not new.isdisjoint(items):
                taken.add(part)
            elif items and len(sentences_of(part.text)) == 1:
                taken.discard(part)
    return taken


class _Said:
    """The sentences that the merged note has so far."""

    def __init__(self) -> None:
        self._by_frame: dict[Words, list[Sentence]] = defaultdict(list)
        self._by_word: dict[str, list[Words]] = defaultdict(list)
        self._verbatim: set[str] = set()
        self._by_term: dict[str, list[Terms]] = defaultdict(list)
        self._particulars: set[str] = set()

    def add(self, parts: Sequence[Part]) -> None:
        for part in parts:
            self._verbatim.add(part.note.source[part.start : part.end])
            terms = terms_of(part.text)
            for term in terms:
                self._by_term[term].append(terms)
            for sentence in sentences_of(part.text):
                self._by_frame[frame_of(sentence)].append(sentence)
                self._particulars.update(_PARTICULAR.findall(sentence.text))
                words = plain_words(sentence.text)
                for word in set(stems(words)):
                    self._by_word[word].append(words)

    def lacks(self, part: Part, is_marked: bool) -> bool:
        if part.note.source[part.start : part.end] in self._verbatim:
            return False
        sentences = sentences_of(part.text)
        if any(map(self._opposes, sentences)):
            return False
        # Words tell neither two commands nor two masked secrets apart.
        is_masked = part.text != part.note.source[part.start : part.end]
        if is_masked or any(one.is_code for one in sentences):
            return True
        least = _CLOSE_IF_MARKED if is_marked else _CLOSE
        if all(map(self._has, sentences)):
            return False
        return any(map(self._adds_fact, sentences)) or not self._is_close(part, least)

    def _adds_fact(self, sentence: Sentence) -> bool:
        """Whether it has a number or code that the note lacks, or is mostly new to the note."""
        terms = terms_of(sentence.text)
        new = terms - self._by_term.keys()
        if len(new) >= _FEWEST_SHARED and 2 * len(new) > len(terms):
            return True
        return not self._particulars.issuperset(_PARTICULAR.findall(sentence.text))

    def _is_close(self, part: Part, least: float) -> bool:
        terms = terms_of(part.text)
        holders = (self._by_term.get(term, [])[:_MOST_COMPARED] for term in terms)
        return any(
            shared >= max(_FEWEST_SHARED, least * len(terms), _LEAST_OF_OTHER * len(own))
            for own, shared in Counter(own for some in holders for own in set(some)).items()
        )

    def _opposes(self, sentence: Sentence) -> bool:
        alike = self._by_frame.get(frame_of(sentence), [])[:_MOST_COMPARED]
        is_agreed = any(plain_words(own.text) == plain_words(sentence.text) for own in alike)
        rivals = () if is_agreed or sentence.is_code else alike
        return any(opposites(own, sentence, is_guidance=True) for own in rivals)

    def _has(self, sentence: Sentence) -> bool:
        words = plain_words(sentence.text)
        holders = min((self._by_word.get(word, []) for word in stems(words)), key=len, default=[])
        return not words or any(_covers(own, words) for own in holders[:_MOST_COMPARED])


def _covers(fuller: Words, words: Words) -> bool:
    """Whether it has the words in their order, and adds none that changes what they say."""
    rest = iter(stems(fuller))
    added = set(fuller) - set(words)
    return all(word in rest for word in stems(words)) and not any(map(carries_fact, added))
