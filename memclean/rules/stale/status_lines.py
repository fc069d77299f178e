"""The lines in which a store reports the state of work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memclean.edits.offer import Offer
from memclean.edits.removal import offer_archive
from memclean.model.finding import Finding
from memclean.model.passage import PassageKind
from memclean.store.document import Document
from memclean.store.passages import holds_entries, passages_of
from memclean.store.status import retirement_of
from memclean.store.store import INDEX_ROLES, MEMORY_ROLES, Store


class Summary(NamedTuple):
    """A description, a hook or an entry: what the agent takes as the present state."""

    document: Document
    start: int
    end: int
    subject: Document
    """The note that it speaks for. For an entry, its own file."""


def summaries_of(store: Store) -> list[Summary]:
    """Return the descriptions, then hooks and entries. Retired notes claim nothing."""
    return store.derived(_summaries)


def offer_archive_of_note(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """One stale entry is no reason to remove the file that holds all the others."""
    return offer_archive(
        store, [f for f in findings if not holds_entries(store, store.documents[f.path])]
    )


def _summaries(store: Store) -> list[Summary]:
    documents = [*store.having(*MEMORY_ROLES), *store.having(*INDEX_ROLES)]
    found = (summary for document in documents for summary in _summaries_in(store, document))
    return [summary for summary in found if not retirement_of(store, summary.subject)]


def _summaries_in(store: Store, document: Document) -> Iterator[Summary]:
    for passage in passages_of(store, document):
        if passage.kind is not PassageKind.NOTE:
            subject = store.documents[passage.notes[0]] if len(passage.notes) == 1 else document
            yield Summary(document, passage.start, passage.end, subject)
        elif field := document.header_field("description"):
            # The raw line, since YAML cuts an unquoted value short at " #".
            line_end = document.text.find("\n", field.value_start)
            yield Summary(document, field.value_start, max(field.end, line_end), document)
