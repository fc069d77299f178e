"""Let the output know a store's secrets, so that it can mask them wherever they turn up."""

from collections.abc import Iterable

from memclean.history.history import History
from memclean.model.snapshot import Snapshot, StoreFile
from memclean.store.document import Document
from memclean.text.shown import remember_secrets, remember_secrets_in_name


def conceal_secrets_of(documents: Iterable[Document]) -> None:
    for document in documents:
        remember_secrets(document.source[s.start : s.end] for s in document.secrets)
        remember_secrets_in_name(document.path, document.secrets_in_path)


def conceal_secrets_in(snapshot: Snapshot) -> None:
    conceal_secrets_of(Document(path, file) for path, file in snapshot.files.items())


def conceal_past_secrets(history: History) -> None:
    """Remember the secrets of the newest snapshot, and those that a group took out."""
    entries = history.entries()
    if entries and (snapshots := history.snapshots()):
        conceal_secrets_in(history.read(snapshots[-1].id))
    changes = (change for entry in entries for change in history.changes(entry))
    conceal_secrets_of(Document(c.path, StoreFile(c.before)) for c in changes if c.before)
