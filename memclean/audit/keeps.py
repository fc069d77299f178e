"""Whether a person's earlier "keep" still holds."""

from collections.abc import Iterator
from dataclasses import replace

from memclean.model.finding import Finding, Severity
from memclean.model.passage import Compared
from memclean.model.settings import Keep
from memclean.model.snapshot import short_digest
from memclean.rules.duplicates.kept import kept_as_pair
from memclean.rules.files.credential import CREDENTIAL
from memclean.store.age import age_of
from memclean.store.store import Store
from memclean.text.encoding import for_digest

_RULES = ("relative-date", "past-date", "fix-recipe")


def basis_of(store: Store, finding: Finding) -> str:
    """A digest of the text behind a finding: its line if it has one, or else its files."""
    if finding.advisor:
        # It is a digest of the quoted passages already.
        return finding.key
    document = store.documents.get(finding.path)
    if finding.rule == "files-vanished":
        # Its id holds what was lost, whatever the file has gained since.
        return short_digest(finding.path)
    if isinstance(finding.data, Compared) and finding.data.entries:
        # The id holds the entries' text, and the rest of their file has no bearing.
        return basis_of_files(store, *finding.data.notes)
    if document and finding.line and not finding.related and finding.line <= len(document.lines):
        return short_digest(for_digest(document.source).split("\n")[finding.line - 1])
    return basis_of_files(store, finding.path, *finding.related)


def basis_of_files(store: Store, *paths: str) -> str:
    documents = store.documents
    texts = (for_digest(documents[path].source) if path in documents else path for path in paths)
    return short_digest(*texts)


def _bases(store: Store, finding: Finding) -> Iterator[str]:
    """Yield what a keep may rest on. Files that have not changed vouch for each of their lines."""
    yield basis_of(store, finding)
    yield basis_of_files(store, finding.path, *finding.related)


def still_holds(keep: Keep, store: Store, basis: str) -> bool:
    """Whether a keep's text is unchanged and its day has not come."""
    return keep.basis == basis and (keep.until is None or store.now.date() < keep.until)


def keep_for(store: Store, finding: Finding) -> Keep | None:
    """The keep that sets a finding aside, if there is one."""
    keep = store.settings.keeps.get(finding.id)
    if keep is None or not any(still_holds(keep, store, basis) for basis in _bases(store, finding)):
        if finding.advisor:
            return None
        keep = (
            _keep_of_moved_secret(store, finding)
            or _keep_of_all_paths(store, finding)
            or kept_as_pair(store, finding)
            or kept_for_note(store, finding)
        )
    if keep is None:
        return None
    # A project's file may not keep a secret, and must not get round that by naming another rule.
    if finding.rule == CREDENTIAL.name and keep.rule != finding.rule:
        return None
    if finding.severity is Severity.CRITICAL and not (keep.wrong and keep.reason):
        return None
    return keep


def _keep_of_moved_secret(store: Store, finding: Finding) -> Keep | None:
    """A decision on the same lines in a file that has since been archived or renamed."""
    if finding.rule != CREDENTIAL.name:
        return None
    basis = basis_of(store, finding)
    for keep in store.settings.keeps.values():
        is_moved = still_holds(keep, store, basis) and keep.path not in store.documents
        if is_moved and keep.id == replace(finding, path=keep.path).id:
            return keep
    return None


def _keep_of_all_paths(store: Store, finding: Finding) -> Keep | None:
    """The keep that version 0.1 made of all a note's moved or deleted paths at once.

    It rests on the line of the first, and covers the paths that were stale on its day.
    """
    project = store.evidence.project
    if finding.rule not in ("path-moved", "path-gone") or project is None:
        return None
    if finding.path not in store.documents:
        return None
    fates = project.stale_paths[finding.path]
    fate = fates[finding.key]
    stale_since = fate.commits[0 if fate.new_path else -1].when.date()
    of_others = {replace(finding, key=path).id for path in fates if path != finding.key}
    lines = for_digest(store.documents[finding.path].source).split("\n")
    bases = [short_digest(line) for line in lines if any(path in line for path in fates)]
    for keep in store.settings.keeps.values():
        if (
            (keep.rule, keep.path) == (finding.rule, finding.path)
            and keep.id not in of_others
            and keep.decided >= stale_since
            and any(still_holds(keep, store, basis) for basis in bases)
        ):
            return keep
    return None


def kept_for_note(store: Store, finding: Finding) -> Keep | None:
    """A keep of this rule on the same note, if the note has not changed since.

    These rules give one finding a note, with an id and a line that depend on the phrases found.
    Version 0.1 found more of them.
    """
    if finding.rule not in _RULES:
        return None
    document = store.documents[finding.path]
    changed = age_of(store, document).changed
    bases = set(map(short_digest, for_digest(document.source).split("\n")))
    for keep in store.settings.keeps.values():
        if (
            (keep.rule, keep.path) == (finding.rule, finding.path)
            and keep.basis in bases
            and (keep.until is None or store.now.date() < keep.until)
            and changed is not None
            and changed.when.date() <= keep.decided
        ):
            return keep
    return None
