"""Whether a person's earlier "keep" still holds."""

from memclean.model.finding import Finding, Severity
from memclean.model.settings import Keep
from memclean.model.snapshot import short_digest
from memclean.store.store import Store


def basis_of(store: Store, finding: Finding) -> str:
    """A digest of the text behind a finding: its line if it has one, or else its files."""
    document = store.documents.get(finding.path)
    if document and finding.line and not finding.related and finding.line <= len(document.lines):
        return short_digest(document.source.split("\n")[finding.line - 1])
    return basis_of_files(store, finding.path, *finding.related)


def basis_of_files(store: Store, *paths: str) -> str:
    documents = store.documents
    return short_digest(*(documents[path].source if path in documents else path for path in paths))


def still_holds(keep: Keep, store: Store, basis: str) -> bool:
    return keep.basis == basis and (keep.until is None or store.now.date() < keep.until)


def keep_for(store: Store, finding: Finding) -> Keep | None:
    keep = store.settings.keeps.get(finding.id)
    if keep is None or not still_holds(keep, store, basis_of(store, finding)):
        return None
    # A project's file may not keep a secret, and must not get round that by naming another rule.
    if finding.rule == "credential" and keep.rule != finding.rule:
        return None
    if finding.severity is Severity.CRITICAL and not (keep.wrong and keep.reason):
        return None
    return keep
