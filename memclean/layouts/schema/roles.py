"""Tell pages from the index, the logs, and what only lies beside them."""

from memclean.rules.strays import is_stray
from memclean.store.document import Document
from memclean.store.store import Role


def classify(document: Document) -> Role:
    name = document.name.lower()
    if not document.is_markdown or "/." in f"/{document.path}" or is_stray(document.path):
        return Role.OTHER
    if name in ("log.md", "log.archive.md"):
        return Role.LOG
    if document.path.lower() == "index.md":
        return Role.INDEX
    return Role.OTHER if name in ("index.md", "schema.md", "readme.md") else Role.PAGE
