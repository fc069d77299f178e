"""What is never done to a record store, whoever asks."""

from collections.abc import Iterator, Sequence

from memclean.layouts.records.facts import facts_of
from memclean.layouts.records.file_format import LEDGER, session_id
from memclean.layouts.records.verdict import Action, StrayVerdict, judgements
from memclean.model.group import Change
from memclean.model.snapshot import StoreFile
from memclean.store.document import Document
from memclean.store.store import Store


def verify(store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
    for change in changes:
        if change.after is None:
            yield from _removal_faults(store, change, changes)
        elif change.before is not None:
            after = Document(change.path, StoreFile(change.after))
            yield from _rewrite_faults(store, mechanism, store.documents[change.path], after)
        elif mechanism != "publish-stray":
            yield f"{change.path} would be a new file, and only publishing makes one"


def _removal_faults(store: Store, change: Change, changes: Sequence[Change]) -> Iterator[str]:
    judged = store.derived(judgements).get(change.path)
    if judged is None:
        yield f"{change.path} is not a temp file, and nothing else is ever removed"
    elif judged.action is Action.NONE:
        yield f"{change.path} is {judged.verdict}: {judged.reason}"
    elif judged.action is Action.PUBLISH and not _publishes(store, change, changes):
        yield f"{change.path} is an only copy: it goes only once it is published and in the ledger"


def _publishes(store: Store, temp: Change, changes: Sequence[Change]) -> bool:
    folder = facts_of(store).places.sessions
    records = (c for c in changes if c.path.rpartition("/")[0] == folder and c.path.endswith(".md"))
    return any(c.after == temp.before for c in records) and any(c.path == LEDGER for c in changes)


def _rewrite_faults(store: Store, mechanism: str, old: Document, new: Document) -> Iterator[str]:
    if judged := store.derived(judgements).get(old.path):
        # A person may finish a record that was cut off, or take a secret out of a dead temp file.
        if mechanism != "edit" or judged.verdict not in (
            StrayVerdict.INCOMPLETE,
            StrayVerdict.ORPHAN,
        ):
            yield f"{old.path} is {judged.verdict}, and stays as it is"
    elif old.path == LEDGER:
        if not _only_grows(old, new):
            yield "the ledger only grows: its lines are never changed or dropped"
    elif old.is_markdown and session_id(old) and session_id(old) != session_id(new):
        yield f"{old.path} must keep its session_id"


def _only_grows(old: Document, new: Document) -> bool:
    """Whether every old line stays. One that holds a secret may be reworded."""
    with_secret = {old.line_at(secret.start) for secret in old.secrets}
    kept = zip(old.lines, new.lines, strict=False)
    changed = {number for number, (was, now) in enumerate(kept, 1) if was != now}
    return len(new.lines) >= len(old.lines) and changed <= with_secret
