"""What is never done to a state file, whoever asks."""

from collections.abc import Iterator, Sequence

from memclean.layouts.state.backups import backup_time
from memclean.layouts.state.file_format import STATE_FILE
from memclean.layouts.state.validate import validate
from memclean.model.group import Change
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.store import Store


def verify(store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
    change = next((change for change in changes if change.path == STATE_FILE), None)
    if change is None or change.before is None:
        return
    if change.after is None:
        yield f"{STATE_FILE} is never removed"
        return
    before = store.documents[STATE_FILE].derived(validate)
    after = validate(Document(STATE_FILE, StoreFile(change.after)))
    faults = [fault for fault in after.faults if fault.is_fatal]
    if mechanism == "rebuild-state":
        if before.is_handwritten:
            yield f"{STATE_FILE} is handwritten, and is never rebuilt"
        if not any(backup_time(c.path) and c.after == change.before for c in changes):
            yield f"{STATE_FILE} is never rebuilt without a backup"
    else:
        # A person may mend one fault at a time, but not add one.
        known = {(fault.rule, fault.key) for fault in before.faults if fault.is_fatal}
        faults = [fault for fault in faults if (fault.rule, fault.key) not in known]
    if faults:
        yield f"Hefesto would refuse the result. {faults[0].message.removesuffix('.')}"
    if after.is_handwritten and not before.is_handwritten:
        yield "the result would not be a state file any more"
