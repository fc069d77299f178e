"""Replace relative dates with the days that they meant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime

from memclean.edits.offer import Offer
from memclean.model.age import Dated
from memclean.model.finding import Finding
from memclean.model.project import Project
from memclean.store.age import age_of, stamps_of
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.splice import Splice


def day_of_writing(store: Store, document: Document) -> tuple[date, str] | None:
    """The day on which every line of the note was written, and how that is known.

    The note must have been begun on that day, and have had its present text by the end of it.
    A commit or a file time shows only the second: either can come long after the writing.
    """
    age = age_of(store, document)
    project = store.evidence.project or Project("")
    commits = [commit.when for commit in project.note_commits.get(document.path, ())]
    begun = age.written
    if begun and begun.when in commits:
        begun = stamps_of(store, document).created
    if begun is None or not begun.certain or age.is_merged:
        return None
    day = _day_of(begun, store)
    if commits and commits[0].date() < day:
        return None
    is_stamped = age.changed and age.changed.certain and age.changed.when not in commits
    if age.changed and is_stamped and _day_of(age.changed, store) != day:
        return None
    saved = [] if document.path in project.uncommitted else [when.date() for when in commits[-1:]]
    if document.file.mtime is not None:
        with suppress(ValueError, OverflowError, OSError):
            saved.append(datetime.fromtimestamp(document.file.mtime, store.now.tzinfo).date())
    return (day, begun.source) if day in saved else None


def _day_of(dated: Dated, store: Store) -> date:
    """Its day for the writer. Programs stamp in UTC, whatever the day is where they run."""
    is_local = dated.whole_day or dated.when.utcoffset()
    return (dated.when if is_local else dated.when.astimezone(store.now.tzinfo)).date()


def offer_absolute_dates(
    store: Store, findings: Sequence[Finding[list[Splice]]]
) -> Iterator[Offer]:
    for finding in findings:
        if finding.data:
            title = f"Write out the dates in {finding.path}"
            yield Offer("absolute-date", title, (finding,), _write_dates)


def _write_dates(draft: Draft, findings: Sequence[Finding[list[Splice]]]) -> None:
    for finding in findings:
        splices = finding.data
        draft.splice(finding.path, splices)
        draft.remarks.append(finding.evidence[-1].text)
