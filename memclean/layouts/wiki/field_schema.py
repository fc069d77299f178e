"""What a page's frontmatter must hold, and the values that the page itself settles."""

from datetime import date
from functools import partial

from memclean.language.dates.written import parse_date
from memclean.layouts.notes import field_schema as notes
from memclean.layouts.wiki.page_format import (
    APPLIES_TO,
    DATE_KEYS,
    NODE_TYPE,
    NOTES,
    REQUIRED,
    TIERS,
    has_section,
)
from memclean.layouts.wiki.pages import pages_of
from memclean.rules.frontmatter.fixes.inferred_fields import inferred, plain_value
from memclean.store.document import Document
from memclean.store.fields import FieldSchema, word_of
from memclean.store.store import Store
from memclean.text.file_names import NOTE_TYPES, as_title
from memclean.text.lazy_regex import lazy_regex

_LESSON_MARK = lazy_regex(r"\[\^[^\]\s]{1,80}+\]")


def schema_of(store: Store, document: Document) -> FieldSchema | None:
    """Return a page's schema, or the notes layout's for a plain note."""
    if document.path not in pages_of(store):
        return notes.schema_of(store, document)
    return FieldSchema(
        required=REQUIRED,
        infer=partial(_inferred, store),
        allowed={"node_type": (NODE_TYPE,), "tier": TIERS, "type": NOTE_TYPES},
        dates=DATE_KEYS,
        correctable=("node_type", "tier", "lmd"),
        is_nested=lambda _page, key: key in ("node_type", "type", "tier"),
        sections={NOTES: _has_notes},
        needs_sections=True,
    )


def _has_notes(page: Document) -> bool:
    return has_section(page, NOTES)


def _inferred(store: Store, page: Document, key: str) -> str:
    match key:
        case "name":
            return page.masked_stem
        case "description":
            return _inferred_description(store, page)
        case "node_type":
            return NODE_TYPE
        case "tier":
            return inferred_tier(page)
        case "ocd":
            return birth_date(page, store.now.date())
        case "lmd":
            return store.now.date().isoformat()
    return inferred(store, page, key)


def birth_date(page: Document, today: date) -> str:
    """Return the `ocd` for a page that has none: its `lmd`, or else today."""
    return min(parse_date(page.field("lmd")) or today, today).isoformat()


def inferred_tier(page: Document) -> str:
    if word_of(page, "globs"):
        return "hub"
    return "aspect" if has_section(page, APPLIES_TO) else "component"


def _inferred_description(store: Store, page: Document) -> str:
    """Prefer a title that is a question, since the wiki asks for one."""
    if (title := page.headings[0].title if page.headings else "").endswith("?"):
        return plain_value(title) or page.masked_stem
    return _LESSON_MARK.sub("", inferred(store, page, "description")) or as_title(page.masked_stem)
