"""backup-old: a backup past the last five, or older than 30 days."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from memclean.edits.offer import Offer
from memclean.layouts.state.backups import backups_of, newest_sound_backup
from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import validation_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.rules.strays.compare import StrayComparison, surplus_clues
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import counted, span_of

_KEPT = 5
_KEPT_FOR = timedelta(days=30)
_TIME = lazy_regex(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?")


class _Holders(NamedTuple):
    """The files that hold every line of a backup, so that it can go."""

    paths: list[str]


def _check(store: Store) -> Iterator[Finding[_Holders | None]]:
    old = dict(_old_backups(store))
    holders = [path for path in _copies(store) if path not in old]
    held = {line for path in holders for line in _lines(store.documents[path])}
    for path, why in old.items():
        backup = store.documents[path]
        own = tuple(n for n, line in enumerate(_lines(backup), 1) if line and line not in held)
        if own:
            yield BACKUP_OLD.finding(
                path,
                f"{why} It stays, as it holds {counted(len(own), 'line')} that the rest lack.",
                evidence=surplus_clues(backup, StrayComparison(own, ())),
            )
        else:
            yield BACKUP_OLD.finding(path, why).carrying(_Holders(holders))


def _copies(store: Store) -> list[str]:
    paths = [STATE_FILE, *(path for _, path in backups_of(store))]
    return [path for path in paths if path in store.documents]


def _lines(document: Document) -> list[str]:
    """Return the file's lines without their times, which every validation renews."""
    return [line.rstrip() for line in _TIME.sub("TIME", document.source).split("\n")]


def _old_backups(store: Store) -> Iterator[tuple[str, str]]:
    """Yield each old backup, with a sentence that says why it is old."""
    validation = validation_of(store)
    spared = None if validation and validation.is_sound else newest_sound_backup(store)
    for newer, (when, path) in enumerate(backups_of(store)):
        age = store.now - when
        if path == spared:
            continue
        if age > _KEPT_FOR:
            yield path, f"This backup is {span_of(age.total_seconds())} old."
        elif newer >= _KEPT:
            yield path, f"There are {newer} newer backups."


def _plan(_store: Store, findings: Sequence[Finding[_Holders | None]]) -> Iterator[Offer]:
    if removable := tuple(finding for finding in findings if finding.data is not None):
        yield Offer("remove-backups", _title, removable, _remove, is_batch=True)


def _title(ticked: Sequence[Finding]) -> str:
    return f"Remove {counted(len(ticked), 'old backup')}"


def _remove(draft: Draft, ticked: Sequence[Finding[_Holders | None]]) -> None:
    for finding in ticked:
        draft.rely_on(STATE_FILE, *(finding.data.paths if finding.data else ()))
        draft.delete(finding.path)


BACKUP_OLD = Rule(
    name="backup-old",
    severity=Severity.INFO,
    heading="Old backups",
    finds="A backup of MEMORY.md that is not among the last 5, or is older than 30 days.",
    why="Each recovery leaves a backup in the project's root, and nothing takes it away again.",
    repair="`remove-backups` deletes it if its every line, times aside, is in MEMORY.md or in a "
    "newer backup that stays.",
    check=_check,
    planners=(_plan,),
)
