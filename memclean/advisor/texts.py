"""The texts that an advisor is shown, and where a quote stands in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from memclean.model.opinion import Quote
from memclean.model.passage import Passage
from memclean.model.snapshot import short_digest
from memclean.store.document import Document
from memclean.store.passages import store_passages
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store
from memclean.text.shown import without_echoes


class Place(NamedTuple):
    """A quote as its source has it, and the number of its first line."""

    quote: Quote
    line: int


def readable(document: Document) -> str:
    """Its text, also masked where it repeats another file's secret. Offsets still hold."""
    return without_echoes(document.text)


def store_texts(store: Store) -> dict[str, str]:
    """The indexes and the memories, by path. Logs, the archive and ignored files are never sent."""
    return store.derived(_store_texts)


def _store_texts(store: Store) -> dict[str, str]:
    documents = store.having(*INDEX_ROLES, *MEMORY_ROLES)
    documents = [one for one in documents if not store.settings.ignores(one.path)]
    return {one.path: readable(one) for one in documents if not one.decoded.is_binary}


def sent_passages(store: Store) -> list[Passage]:
    return [passage for passage in store_passages(store) if passage.path in store_texts(store)]


def all_notes(store: Store) -> list[str]:
    return [note.path for note in store.memories if note.path in store_texts(store)]


def instruction_texts(store: Store) -> dict[str, str]:
    """The instruction files, each under a name that no file of the store has."""
    return store.derived(_instruction_texts)


def _instruction_texts(store: Store) -> dict[str, str]:
    files = store.evidence.project.instructions if store.evidence.project else ()
    return {
        one.qualified_name if one.name in store.documents else one.name: without_echoes(one.text)
        for one in files
    }


def source_text(store: Store, path: str) -> str:
    """The text that a quote from `path` must stand in. Empty if there is no such source."""
    return store_texts(store).get(path) or instruction_texts(store).get(path, "")


def places_of(store: Store, path: str, words: str) -> Iterator[Place]:
    """Wherever these words stand in that source. Only spaces and Unicode forms may differ."""
    text = source_text(store, path)
    pattern = r"\s+".join(map(_in_any_form, words.split()))
    for found in re.finditer(pattern, text) if pattern else ():
        start = text.rfind("\n", 0, found.start()) + 1
        end = text.find("\n", found.end())
        passage = short_digest(*text[start : end if end >= 0 else None].split())
        yield Place(Quote(path, found[0], passage), text.count("\n", 0, start) + 1)


def _in_any_form(word: str) -> str:
    """A model gives back an accent as one character, even if the file has it as two."""
    forms = dict.fromkeys([word, normalize("NFC", word), normalize("NFD", word)])
    return f"(?:{'|'.join(map(re.escape, forms))})"
