"""What a session record says of itself."""

import re

from memclean.store.document import Document
from memclean.store.store import Store

REQUIRED_KEYS = ("schema", "kind", "session_id", "started_at", "closed_at", "outcome")
_SESSION_ID = re.compile(r"^session_id:[ \t](.*)", re.MULTILINE)


def session_id(document: Document) -> str:
    """From the first such line anywhere, as Majordomus reads it; "" if there is none."""
    line = None if document.decoded.is_binary else _SESSION_ID.search(document.text)
    return line[1].strip().strip("\"'") if line else ""


def records_by_id(store: Store) -> dict[tuple[str, str], list[Document]]:
    """The published records, by folder and session."""
    records: dict[tuple[str, str], list[Document]] = {}
    for document in store.documents.values():
        if document.is_markdown and not document.name.startswith(".tmp."):
            key = document.folder, document.derived(session_id)
            records.setdefault(key, []).append(document)
    return records
