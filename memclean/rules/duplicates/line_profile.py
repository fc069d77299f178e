"""The profiles of a store's entries and hooks, so that they are compared like notes."""

from functools import cached_property

from memclean.language.sentences import Sentence, sentences_of
from memclean.language.terms import Terms, terms_of
from memclean.model.passage import Passage, PassageKind
from memclean.rules.duplicates.profile import Profile
from memclean.rules.duplicates.scope import GENERAL
from memclean.rules.duplicates.statements import stand_alone
from memclean.store.debris import PIPELINE, REPEAT, debris_of
from memclean.store.document import Document
from memclean.store.entries import entry_at
from memclean.store.passages import DELIMITER, store_passages
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import BULLET, Block

_LINK_TARGET = lazy_regex(r"\]\([^)\s]*\)")
_BEFORE_HOOK = " \t`*|.:：—–-→"
_LONGEST_LABEL = 200
_MAIN_FILES = ("memory", "user", "gemini")


class LineProfile(Profile):
    """An entry, or what an index line says after its link."""

    def __init__(self, document: Document, passage: Passage, note: Document | None) -> None:
        self.document = document
        self.passage = passage
        self.note = note
        """The note that a hook lists."""
        entry = entry_at(document, passage.start)
        bullet = BULLET.match(passage.text)
        start = passage.start + (bullet.end() if bullet else 0)
        self.name = self.description = ""
        if passage.kind is PassageKind.HOOK:
            link_end = entry.listed[-1].end
            self.name = _LINK_TARGET.sub("]", document.text[start:link_end])
            start = passage.end - len(document.text[link_end : passage.end].lstrip(_BEFORE_HOOK))
        self.source = document.source[start : passage.end]
        self.body = _LINK_TARGET.sub("]", document.text[start : passage.end])
        self._first_line = passage.line
        self._above = [] if document.derived(_is_delimited) else [*entry.block.ancestors()]

    @cached_property
    def context(self) -> Terms:
        """The terms of the headings and items above it, which may limit what it says."""
        above = self._above[:-1] if self.document.derived(_has_title) else self._above
        return terms_of("\n".join(map(self._label, above))) - GENERAL

    @cached_property
    def main_points(self) -> list[Sentence]:
        """Its first sentence, if that stands alone under the heading above it."""
        if any(block.kind != "heading" for block in self._above):
            return []
        heading = [Sentence(self._label(block), 0, is_heading=True) for block in self._above[:1]]
        own = sentences_of(self.body, self._first_line, 1)
        return [sentence for sentence, is_alone in stand_alone([*heading, *own]) if is_alone]

    @property
    def title(self) -> str:
        return self.note.title if self.note else ""

    @property
    def is_guidance(self) -> bool:
        return self.note is not None and self.note.derived(Profile).is_guidance

    def _label(self, block: Block) -> str:
        return self.document.text[block.start : min(block.end, block.start + _LONGEST_LABEL)]


def owner_of(profile: Profile) -> Profile:
    """The note that a hook speaks for. Anything else speaks for itself."""
    note = profile.note if isinstance(profile, LineProfile) else None
    return note.derived(Profile) if note else profile


def line_profiles(store: Store) -> list[LineProfile]:
    """The profiles of the store's entries, each kept while its file and note stay the same."""
    return store.derived(_line_profiles)


def _line_profiles(store: Store) -> list[LineProfile]:
    documents = store.documents
    known = store.carried.get(_line_profiles, {})
    keys = [
        (documents[passage.path], passage, next(map(documents.get, passage.notes), None))
        for passage in store_passages(store)
        if passage.kind is not PassageKind.NOTE
        # A repeated block is one finding, not one for each of its entries.
        and not any(
            d.start <= passage.start < d.end and d.kind in (PIPELINE, REPEAT)
            for d in debris_of(documents[passage.path])
        )
    ]
    profiles = {key: known.get(key) or LineProfile(*key) for key in keys}
    store.carried[_line_profiles] = profiles
    return list(profiles.values())


def _is_delimited(document: Document) -> bool:
    return bool(DELIMITER.search(document.text))


def _has_title(document: Document) -> bool:
    """The one top heading of a store's main file only names the project."""
    levels = [heading.level for heading in document.headings]
    return document.stem.lower() in _MAIN_FILES and levels[:1] == [1] and levels.count(1) == 1
