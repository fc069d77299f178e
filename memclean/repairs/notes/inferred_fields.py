"""What a note, its file name and its index entry say of its name, description and type."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from memclean.repairs.index.entry_style import plain_words
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.file_names import NOTE_TYPES, as_title, without_type, words_of
from memclean.text.markdown.blocks import heading_title
from memclean.text.quotable import UNREAD
from memclean.text.wording import clipped

_SEPARATOR = re.compile(r"[*`]{0,3}+\s*+(?:[—–:→|：]|->|--?)\s*+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s|(?<=。)")
_PARTICULARS = re.compile(r"\W*(?:Date|Status|Updated|Created|Author|Why|How to apply|Moved)\b")
_SUMMARY = re.compile(r"Summary|Overview|Context|Purpose|Scope|TL;DR")
_LONGEST = 200
_SAMPLE = 200


class _Listing(NamedTuple):
    label: str = ""
    hook: str = ""
    section: str = ""


def inferred(store: Store, note: Document, key: str) -> str:
    """A value for name, description or type. Empty rather than a guess, and never a secret."""
    candidates = {"name": _names, "description": _descriptions, "type": _types}[key](store, note)
    for candidate in filter(None, candidates):
        value = clipped(plain_words(candidate), _LONGEST)
        if value not in ("", "~", "null") and UNREAD not in value:
            return value
    return ""


def type_meant_by(word: str) -> str:
    """The type of which `word` is a misspelling or an abbreviation, if any."""
    word = re.sub("[^a-z]", "", word[:40].lower())
    # "preference" is one letter from "reference", and no slip.
    known = [kind for kind in NOTE_TYPES if kind[:2] in (word[:2], word[:3:2]) and len(word) > 2]
    close = get_close_matches(word, known, 1, 0.75)
    return next((kind for kind in known if kind.startswith(word) or kind in close), "")


def _names(store: Store, note: Document) -> Iterator[str]:
    if joint := store.derived(_slug_joint):
        yield joint.join(words_of(note.stem)) if joint == "-" else note.stem
    yield note.field("title")
    yield _opening_heading(note)
    yield _listing(store, note).label
    yield as_title(note.name)


def _descriptions(store: Store, note: Document) -> Iterator[str]:
    yield from map(note.field, ("desc", "summary"))
    yield _listing(store, note).hook
    yield _lead_sentence(note)
    yield _opening_heading(note)


def _types(store: Store, note: Document) -> Iterator[str]:
    yield from (type_meant_by(note.field(key)) for key in ("type", "kind", "category"))
    words = words_of(note.stem.lower()) or [""]
    # "user-avatars" and "side_project" hold a type's word without being of that type.
    is_prefix = note.stem.lower().startswith(f"{words[0]}_") or store.derived(_uses_prefixes)
    yield words[0] if is_prefix and words[0] in NOTE_TYPES else ""
    yield from (word for word in (words[0], words[-1]) if word in ("feedback", "reference"))
    for place in (note.folder.rpartition("/")[2], _listing(store, note).section):
        title = re.sub(r"(?:s| memor(?:y|ies)| notes)$", "", place.lower())
        yield title if title in NOTE_TYPES else ""


def _uses_prefixes(store: Store) -> bool:
    return 3 * sum(without_type(note.stem) != note.stem for note in store.notes) >= len(store.notes)


def _slug_joint(store: Store) -> str:
    """Empty unless most notes are named after their files."""
    styles = Counter(
        "_" if name == note.stem else "-" if " " not in name and name.islower() else ""
        for note in store.notes[:_SAMPLE]
        if (name := note.field("name"))
    )
    return max(styles, key=styles.__getitem__, default="")


def _opening_heading(note: Document) -> str:
    first = note.headings[0] if note.headings else None
    return first.title if first and not note.prose[: first.start].strip() else ""


def _lead_sentence(note: Document) -> str:
    """From the opening or a summary: what stands in a later section speaks of that section."""
    for position, entry in enumerate(entries_of(note)):
        if entry.block.kind == "heading" and position and not _SUMMARY.search(entry.text):
            break
        is_prose = (
            entry.block.kind == "text" and note.prose[entry.block.start : entry.block.end].strip()
        )
        if is_prose and not _PARTICULARS.match(entry.text[:40]):
            sentence = _SENTENCE_END.split(plain_words(entry.text.lstrip("> ")), 1)[0]
            return sentence if sentence.count(" ") >= 2 or not sentence.isascii() else ""
    return ""


def _listing(store: Store, note: Document) -> _Listing:
    return store.derived(_listings).get(note.path, _Listing())


def _listings(store: Store) -> dict[str, _Listing]:
    listings: dict[str, _Listing] = {}
    for index in store.having(*INDEX_ROLES):
        section = ""
        for entry in entries_of(index):
            if entry.block.kind == "heading":
                section = heading_title(index.text, entry.block)
            elif entry.is_plain and len(entry.listed) == 1:
                link = entry.listed[0]
                separator = _SEPARATOR.match(index.text, link.end, entry.block.end)
                hook = index.text[separator.end() : entry.block.end] if separator else ""
                label = "" if link.label.endswith(link.target) else link.label
                listing = _Listing(label, hook.partition(" |")[0].strip("| "), section)
                listings.setdefault(graph_of(store).resolve(index, link) or "", listing)
    return listings
