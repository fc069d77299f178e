"""What a note, its file name and its index entry say of its name, description and type."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from memclean.language.splitting import is_closed, safe_cuts
from memclean.rules.duplicates.scope import telling_words
from memclean.store.document import Document
from memclean.store.entries import entries_of
from memclean.store.fields import is_empty
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.file_names import NOTE_TYPES, as_title, name_words
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.blocks import heading_title
from memclean.text.markdown.links import find_links
from memclean.text.quotable import UNREAD
from memclean.text.secrets import MASK, find_secrets
from memclean.text.splice import Splice, spliced
from memclean.text.visible import visible

# Without a mark, words in lower case go on with the link's own sentence, and are no hook.
_SEPARATOR = lazy_regex(r"[*`]{0,3}+\s*+(?:[-—–―:;,→⇒|：·•=>]++\s*+|(?=[(（]|[^\W_a-z]))")
_ASIDE = lazy_regex(r"[(（]([^()（）]*+)[)）][\s—–:-]*+(.*)", re.DOTALL)
_BOLD = lazy_regex(r"(`[^`]*`)|(?<![\w/*])\*\*(?=[^\s/*])((?:`[^`]*`|[^*`])+)\*\*")
_WORD = lazy_regex(r"[^\W\d_]{4,}")
_PARTICULARS = lazy_regex(r"\W*(?:Date|Status|Updated|Created|Author|Why|How to apply|Moved)\b")
_SUMMARY = lazy_regex(r"Summary|Overview|Context|Purpose|Scope|TL;DR")
_LONGEST = 300
_LONGEST_SOURCE = 2000
_SAMPLE = 200
_FEWEST_PREFIXED = 4


class _Listing(NamedTuple):
    label: str = ""
    hook: str = ""
    section: str = ""


def inferred(store: Store, note: Document, key: str) -> str:
    """A value for name, description or type. Empty rather than a guess, and never a secret."""
    candidates = {"name": _names, "description": _descriptions, "type": _types}[key](store, note)
    for candidate in filter(None, candidates):
        value = plain_value(candidate)
        if not is_empty(value):
            return value
    return ""


def plain_value(text: str) -> str:
    """Turn text into a field's value.

    On one line, without links and bold. Empty if it is masked, too long, or was cut short.
    """
    text = _plain(text)
    is_hidden = MASK * 4 in text or UNREAD in text or visible(text) != text or find_secrets(text)
    is_cut = text.endswith(("…", "...", ":", "：", ",")) or not is_closed(text)
    return "" if is_hidden or is_cut or len(text) > _LONGEST else text


def _plain(text: str) -> str:
    text = " ".join(text[:_LONGEST_SOURCE].split())
    prose = re.sub("`[^`]*`", lambda code: " " * len(code[0]), text)
    text = spliced(text, [Splice(k.start, k.end, k.label) for k in find_links(text, prose)])
    return _BOLD.sub(lambda match: match[1] or match[2], re.sub(" ?<!--.*?-->", "", text))


def _first_sentence(text: str) -> str:
    text = _plain(text)
    return text[: next(safe_cuts(text, _LONGEST), len(text))]


def type_meant_by(word: str) -> str:
    """The type of which `word` is a misspelling or an abbreviation, if any."""
    word = re.sub("[^a-z]", "", word[:40].lower())
    # "preference" is one letter from "reference", and no slip.
    known = [kind for kind in NOTE_TYPES if kind[:2] in (word[:2], word[:3:2]) and len(word) > 2]
    close = get_close_matches(word, known, 1, 0.75)
    return next((kind for kind in known if kind.startswith(word) or kind in close), "")


def _names(store: Store, note: Document) -> Iterator[str]:
    is_name_safe = note.masked_stem == note.stem
    if is_name_safe and (joint := store.derived(_slug_joint)):
        yield joint.join(name_words(note.stem)) if joint == "-" else note.stem
    yield note.field("title")
    yield _opening_heading(note)
    yield _listing(store, note).label
    yield as_title(note.name) if is_name_safe else ""


def _descriptions(store: Store, note: Document) -> Iterator[str]:
    yield from map(note.field, ("desc", "summary"))
    hook = _listing(store, note).hook
    yield from (words for words in (hook, _first_sentence(hook)) if _bears_out(note, words))
    yield _lead_sentence(note)
    yield _opening_heading(note)


def _bears_out(note: Document, hook: str) -> bool:
    """Whether the note has all the hook's words. A hook may lag behind its note."""
    words = telling_words(_plain(hook))
    return bool(words) and words <= telling_words(f"{note.stem} {note.body}")


def _types(store: Store, note: Document) -> Iterator[str]:
    """A name such as user_table.md holds a type's word by chance, unless the store names so."""
    yield type_meant_by(note.field("type"))
    yield from (word for key in ("kind", "category") if (word := note.field(key)) in NOTE_TYPES)
    for end in store.derived(_typed_ends):
        yield _type_at(note, end)
    for place in _places(store, note):
        kind = re.sub(r"(?:s| memor(?:y|ies)| notes)$", "", place.rpartition("/")[2].lower())
        neighbours = store.derived(_types_by_place)[place]
        if kind in NOTE_TYPES and 2 * neighbours[kind] >= neighbours.total():
            yield kind


def _type_at(note: Document, end: int) -> str:
    """The type that the first (0) or last (-1) word of its name is, if any."""
    words = name_words(note.stem.lower())
    return words[end] if words and words[end] in NOTE_TYPES else ""


def _typed_ends(store: Store) -> list[int]:
    """The ends of a file name at which this store puts a note's type."""
    typed = [note for note in store.memories if note.type in NOTE_TYPES]
    if typed:
        agreeing = {end: sum(_type_at(note, end) == note.type for note in typed) for end in (0, -1)}
        return [end for end, count in agreeing.items() if 2 * count >= len(typed)]
    # With no header to go by, most names must open with a type, and not all with the same.
    prefixes = [kind for note in store.memories if (kind := _type_at(note, 0))]
    is_usual = len(prefixes) >= _FEWEST_PREFIXED and 2 * len(prefixes) > len(store.memories)
    return [0] if is_usual and len(set(prefixes)) > 1 else []


def _places(store: Store, note: Document) -> tuple[str, str]:
    return note.folder, _listing(store, note).section


def _types_by_place(store: Store) -> dict[str, Counter[str]]:
    """The types of the notes in each folder and index section."""
    types: dict[str, Counter[str]] = defaultdict(Counter)
    for note in store.memories:
        if note.type in NOTE_TYPES:
            for place in _places(store, note):
                types[place][note.type] += 1
    return types


def _slug_joint(store: Store) -> str:
    """What joins the words of the notes' names. Empty unless most are named like files."""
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
    """Find a sentence that can serve as the note's description.

    From the opening or a summary: what stands in a later section speaks of that section.
    """
    for position, entry in enumerate(entries_of(note)):
        if entry.block.kind == "heading" and position and not _SUMMARY.search(entry.text):
            break
        is_prose = (
            entry.block.kind == "text" and note.prose[entry.block.start : entry.block.end].strip()
        )
        if is_prose and not _PARTICULARS.match(entry.text[:40]):
            sentence = _first_sentence(re.sub(r"(?m)^[> ]+", "", entry.text))
            is_sentence = sentence.count(" ") >= 2 or not sentence.isascii()
            return sentence if is_sentence and _is_on_subject(note, sentence) else ""
    return ""


def _is_on_subject(note: Document, sentence: str) -> bool:
    """Under a title, an opening that shares no word with it is a remark, such as "Read first"."""
    title = _opening_heading(note)
    return not title or any(word in sentence.lower() for word in _WORD.findall(title.lower()))


def _listing(store: Store, note: Document) -> _Listing:
    return store.derived(_listings).get(note.path, _Listing())


def _listings(store: Store) -> dict[str, _Listing]:
    listings: dict[str, _Listing] = {}
    for index in store.having(*INDEX_ROLES):
        section = ""
        for entry in entries_of(index):
            if entry.block.kind == "heading":
                section = heading_title(index.text, entry.block)
            elif len(entry.listed) == 1:
                link = entry.listed[0]
                separator = _SEPARATOR.match(index.text, link.end, entry.block.end)
                hook = index.text[separator.end() : entry.block.end] if separator else ""
                label = "" if link.label.endswith(link.target) else link.label
                if entry.block.kind == "row":
                    hook = hook.partition(" |")[0].strip("| ")
                if aside := _ASIDE.fullmatch(hook):
                    hook = aside[2] or aside[1]
                path = graph_of(store).resolve(index, link) or ""
                if path not in listings or (hook and not listings[path].hook):
                    listings[path] = _Listing(label, hook, section)
    return listings
