"""backup-old: a backup past the last five, or older than 30 days."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from memclean.layouts.state.backups import backups_of, newest_sound_backup
from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import validation_of
from memclean.model.finding import Finding, Severity
from memclean.repairs.offer import Offer
from memclean.rules.rule import Rule
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.wording import counted, span_of

_KEPT = 5
_KEPT_FOR = timedelta(days=30)


def _check(store: Store) -> Iterator[Finding]:
    validation = validation_of(store)
    spared = None if validation and validation.is_sound else newest_sound_backup(store)
    for newer, (when, path) in enumerate(backups_of(store)):
        age = store.now - when
        if path == spared:
            continue
        if age > _KEPT_FOR:
            yield BACKUP_OLD.finding(path, f"This backup is {span_of(age.total_seconds())} old.")
        elif newer >= _KEPT:
            yield BACKUP_OLD.finding(path, f"There are {newer} newer backups.")


def _plan(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    def remove(draft: Draft, ticked: Sequence[Finding]) -> None:
        draft.rely_on(STATE_FILE)
        for finding in ticked:
            draft.delete(finding.path)

    yield Offer(
        "remove-backups",
        lambda ticked: f"Remove {counted(len(ticked), 'old backup')}",
        tuple(findings),
        remove,
        is_batch=True,
    )


BACKUP_OLD = Rule(
    name="backup-old",
    severity=Severity.INFO,
    heading="Old backups",
    finds="A backup of MEMORY.md that is not among the last 5, or is older than 30 days.",
    why="Each recovery leaves a backup in the project's root, and nothing takes it away again.",
    repair="`remove-backups` deletes them. While MEMORY.md is damaged, the newest sound backup "
    "is spared.",
    check=_check,
    planners=(_plan,),
)
