"""What a note states in its own words."""

from memclean.store.document import Document
from memclean.text.markdown import blanked, quiet_spans


def statements_of(document: Document) -> str:
    """`prose` with the description put back, since the agent reads that first."""
    field = document.header.field("description") if document.header else None
    if field is None or not field.value:
        return document.prose
    start, end = field.value_start, field.end
    if document.text[start] in "\"'" and document.text[end - 1] == document.text[start]:
        start, end = start + 1, end - 1
    description = document.text[start:end]
    description = blanked(description, quiet_spans(description))
    return document.prose[:start] + description + document.prose[end:]
