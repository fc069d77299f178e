"""Replace relative dates with the days that they meant."""

from collections.abc import Iterator, Sequence

from memclean.model.finding import Finding
from memclean.model.project import Project
from memclean.repairs.offer import Offer
from memclean.store.age import Dated, age_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.splice import Splice


def day_of_writing(store: Store, document: Document) -> Dated | None:
    """None unless the records agree on one day: a later edit may have brought any phrase."""
    age = age_of(store, document)
    written, changed = age.written, age.changed
    if written is None or changed is None:
        return None
    project = store.evidence.project or Project("")
    commits = [commit.when for commit in project.note_commits.get(document.path, ())]
    if document.path in project.uncommitted and written.when in commits:
        return None
    if written.when.date() == changed.when.date():
        return next((dated for dated in (written, changed) if dated.certain), None)
    # A note's only commit, like its file time, may come long after it and is no sign of an edit.
    is_edit = len(commits) > 1 or (changed.certain and changed.when not in commits)
    return written if written.certain and not is_edit else None


def offer_absolute_dates(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        if finding.data:
            title = f"Write out the dates in {finding.path}"
            yield Offer("absolute-date", title, (finding,), _write_dates)


def _write_dates(draft: Draft, findings: Sequence[Finding]) -> None:
    for finding in findings:
        splices: list[Splice] = finding.data
        draft.splice(finding.path, splices)
        draft.remarks.append(finding.evidence[-1].text)
        written = age_of(draft.store, draft.store.documents[finding.path]).written
        if written and not written.certain:
            draft.remarks.append("That was its last save. If the phrase is older, edit it instead.")
