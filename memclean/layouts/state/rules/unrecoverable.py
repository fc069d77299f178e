"""The two states of MEMORY.md in which no rebuild is offered."""

from collections.abc import Iterator

from memclean.layouts.state.backups import newest_sound_backup
from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import validation_of
from memclean.model.finding import Finding, Severity
from memclean.rules.rule import Rule
from memclean.store.store import Store


def _missing(store: Store) -> Iterator[Finding]:
    if STATE_FILE not in store.documents and not store.snapshot.is_unread(STATE_FILE):
        backup = newest_sound_backup(store)
        advice = f"Copy {backup} back, or run" if backup else "Run"
        yield STATE_MISSING.finding(STATE_FILE, f"The file is missing. {advice} /hefesto.init.")


def _handwritten(store: Store) -> Iterator[Finding]:
    validation = validation_of(store)
    if validation and validation.is_handwritten:
        message = "This is not Hefesto's state file, so it is never rebuilt."
        if backup := newest_sound_backup(store):
            message += f" If it was overwritten by mistake, {backup} is sound."
        yield STATE_HANDWRITTEN.finding(STATE_FILE, message)


STATE_MISSING = Rule(
    name="state-missing",
    severity=Severity.CRITICAL,
    heading="No state file",
    finds="A project with no MEMORY.md.",
    why="Hefesto takes the project for one that was never set up.",
    repair="None: it may have been removed on purpose. Copy a backup back, or run /hefesto.init.",
    check=_missing,
)
STATE_HANDWRITTEN = Rule(
    name="state-handwritten",
    severity=Severity.INFO,
    heading="Handwritten MEMORY.md",
    finds="A MEMORY.md of somebody's own notes, opened as Hefesto's state file.",
    why="Several tools use the name. A rebuild would replace the notes with tables.",
    repair="None, not even with --force. Audit the notes with --layout plain.",
    check=_handwritten,
)
