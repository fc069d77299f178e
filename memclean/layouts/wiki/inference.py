"""The values that a page's own content and structure settle."""

import re

from memclean.layouts.wiki.anatomy import APPLIES_TO, has_section
from memclean.repairs.index.entry_style import plain_words
from memclean.repairs.notes.inferred_fields import inferred
from memclean.store.document import Document
from memclean.store.fields import word_of
from memclean.store.store import Store
from memclean.text.file_names import as_title

_OPENING_LENGTH = 600
_LESSON_MARK = re.compile(r"\[\^[^\]\s]{1,80}+\]")
_TYPE_CUES = {
    "feedback": re.compile(r"\buser (?:said|asked|told|corrected|wants)\b|\*\*how to apply"),
    "user": re.compile(r"\buser (?:is|prefers|likes|works|has|knows)\b"),
    "reference": re.compile(r"https?://|\b(?:documented|dashboard|cheat ?sheet)\b"),
}


def inferred_tier(page: Document) -> str:
    if word_of(page, "globs"):
        return "hub"
    return "aspect" if has_section(page, APPLIES_TO) else "component"


def inferred_type(store: Store, page: Document) -> str:
    """From its name or place, else from how it opens. Most pages are about the project."""
    opening = page.body[:_OPENING_LENGTH].lower()
    cued = (kind for kind, cue in _TYPE_CUES.items() if cue.search(opening))
    return inferred(store, page, "type") or next(cued, "project")


def inferred_description(store: Store, page: Document) -> str:
    """A title that is a question is what the wiki asks for."""
    if (title := page.headings[0].title if page.headings else "").endswith("?"):
        return plain_words(title) or page.stem
    return _LESSON_MARK.sub("", inferred(store, page, "description")) or as_title(page.name)
