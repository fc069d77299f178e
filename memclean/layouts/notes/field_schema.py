"""What the frontmatter and the body of one of Claude Code's notes must hold."""

import re
from collections import Counter
from functools import partial

from msgspec.structs import replace

from memclean.rules.frontmatter.fixes.inferred_fields import inferred
from memclean.store.document import Document
from memclean.store.fields import FieldSchema
from memclean.store.store import Role, Store
from memclean.text.file_names import NOTE_TYPES
from memclean.text.lazy_regex import lazy_regex

_WORDS = {
    "Why": r"why\b|reasons?\b|rationale\b|为什么|為什麼|原因|理由|なぜ|이유",
    "How to apply": (
        r"(?:how|when|where) to (?:apply|use)\b|how (?:it|this) applies|(?:how|apply)(?=\**:)"
        r"|如何应用|如何應用|適用方法|적용 방법"
    ),
}


def schema_of(store: Store, document: Document) -> FieldSchema | None:
    if store.role(document) is not Role.NOTE:
        return None
    schema = store.derived(_schema)
    has_reasons = document.type in ("feedback", "project")
    return replace(schema, sections=_SECTIONS) if has_reasons else schema


def _schema(store: Store) -> FieldSchema:
    return FieldSchema(
        required=("name", "description", "type"),
        infer=partial(inferred, store),
        texts=("name", "description"),
        usual_types=NOTE_TYPES,
        is_nested=partial(_is_nested, store),
    )


def _is_nested(store: Store, note: Document, key: str) -> bool:
    """A type goes under the note's `metadata:`, or else where the store's other notes have it."""
    if key != "type":
        return False
    if metadata := note.header_field("metadata"):
        return metadata.key == "metadata" and metadata.value[:1] in ("", "{")
    return store.derived(_most_nest_type)


def _most_nest_type(store: Store) -> bool:
    types = (note.header_field("type") for note in store.notes)
    parents = Counter(field.parent for field in types if field)
    return parents["metadata"] > parents[None]


def _label(words: str) -> re.Pattern[str]:
    """Match a section's name as a heading, in bold, or opening a line before a colon."""
    words = f"(?i:{words})"
    heading = rf"#{{1,6}} [^\w\n]{{0,6}}+{words}"
    plain = rf"_{{0,2}}{words}[^\n:：]{{0,40}}+[:：]"
    return lazy_regex(rf"\n[ \t>*+\d.)-]{{0,12}}+(?:{heading}|{plain})|\*\*{words}|\. {words}:")


def _has_section(name: str, label: re.Pattern[str], note: Document) -> bool:
    # The usual case needs no copy of the note with its code blanked.
    at = note.text.find(f"**{name}", note.body_start)
    if at >= 0 and not any(span.start <= at < span.end for span in note.code_spans):
        return True
    return f"**{name}" in note.prose or bool(label.search(note.prose))


_SECTIONS = {name: partial(_has_section, name, _label(words)) for name, words in _WORDS.items()}
