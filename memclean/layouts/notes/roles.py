"""Tell notes from indexes, and from files that only lie beside them."""

from memclean.store.document import Document
from memclean.store.store import Role


def classify(document: Document) -> Role:
    if not document.is_markdown:
        return Role.OTHER
    if document.path.lower().startswith("archive/"):
        return Role.ARCHIVED
    if document.stem.lower() == "memory":
        return Role.SUBINDEX if document.folder else Role.INDEX
    return Role.OTHER if document.stem.lower() in ("readme", "schema") else Role.NOTE
