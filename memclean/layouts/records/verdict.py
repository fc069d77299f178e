"""Decide what each stray is, from its age and its content."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from memclean.layouts.records.facts import facts_of, threshold_of
from memclean.layouts.records.file_format import (
    CHECKPOINTS,
    RENAME_SUFFIX,
    Kind,
    records_by_id,
    session_id,
)
from memclean.rules.strays.compare import StrayComparison, compare
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.wording import counted, span_of


class StrayVerdict(StrEnum):
    LIVE = "live"
    ORPHAN = "orphan"
    INCOMPLETE = "incomplete"
    FOREIGN = "foreign"
    UNMEASURABLE = "unmeasurable"


class Action(Enum):
    NONE = auto()
    REMOVE = auto()
    PUBLISH = auto()


class Judgement(Struct, frozen=True):
    verdict: StrayVerdict
    reason: str
    action: Action = Action.NONE
    counterpart: str | None = None
    """The published record, or the file that a rename temp was to replace."""
    comparison: StrayComparison | None = None
    age: int | None = None


def judgements(store: Store) -> dict[str, Judgement]:
    """Judge every stray, in path order."""
    judged = {}
    for path, mtime in sorted(_candidates(store)):
        age = None if mtime is None else int(store.now.timestamp()) - int(mtime)
        judged[path] = replace(_judge(store, path, age), age=age)
    _publish_each_session_once(store, judged)
    return judged


def _candidates(store: Store) -> Iterator[tuple[str, float | None]]:
    snapshot, kind_of = store.snapshot, facts_of(store).places.kind_of
    for path in snapshot.files.keys() | snapshot.skipped.keys() | snapshot.folders.keys():
        is_folder = path in snapshot.folders
        if kind_of(path) or (is_folder and path.rpartition("/")[0] == CHECKPOINTS):
            entry = snapshot.files.get(path) or snapshot.skipped.get(path)
            yield path, entry.mtime if entry else snapshot.folders[path]


def _judge(store: Store, path: str, age: int | None) -> Judgement:
    kind, threshold = facts_of(store).places.kind_of(path), threshold_of(store)
    if path in store.snapshot.folders and kind is not Kind.STAGING:
        return Judgement(StrayVerdict.FOREIGN, "a folder, which the tool never makes here")
    if age is None or age < 0:
        fault = "could not be read" if age is None else "lies in the future"
        return Judgement(StrayVerdict.UNMEASURABLE, f"its file time {fault}")
    if threshold is None:
        return Judgement(StrayVerdict.UNMEASURABLE, "no age threshold is set")
    if age < threshold:
        return Judgement(StrayVerdict.LIVE, f"under {span_of(threshold)} old, so it may be in use")
    if kind is Kind.STAGING:
        return Judgement(
            StrayVerdict.ORPHAN, "a staging folder; look inside and remove it yourself"
        )
    if path not in store.documents:
        return Judgement(
            StrayVerdict.UNMEASURABLE, f"not read: {store.snapshot.skipped[path].reason}"
        )
    judge = _judge_publish_temp if kind is Kind.PUBLISH_TEMP else _judge_rename_temp
    return judge(store, store.documents[path])


def _judge_publish_temp(store: Store, temp: Document) -> Judgement:
    if not temp.file.data:
        return Judgement(StrayVerdict.ORPHAN, "it is empty", Action.REMOVE)
    if not (session := session_id(temp)):
        return Judgement(
            StrayVerdict.FOREIGN, "it names no session_id, so it is not a session record"
        )
    folders = (temp.folder, facts_of(store).places.sessions)
    by_id = store.derived(records_by_id)
    if records := [record for folder in folders for record in by_id.get((folder, session), ())]:
        against = (_against(temp, record, "its published record") for record in records)
        return min(against, key=lambda judgement: judgement.action is not Action.REMOVE)
    if unread := _unread_record(store, folders):
        return Judgement(StrayVerdict.UNMEASURABLE, f"{unread} was not read and may be its record")
    if temp.header is None or not temp.field("session_id"):
        return Judgement(StrayVerdict.INCOMPLETE, "the only copy, but its frontmatter is cut off")
    return Judgement(StrayVerdict.INCOMPLETE, "the only copy of its session", Action.PUBLISH)


def _judge_rename_temp(store: Store, temp: Document) -> Judgement:
    path = temp.path.removesuffix(RENAME_SUFFIX)
    target = store.documents.get(path)
    if target is None and store.snapshot.is_unread(path):
        return Judgement(StrayVerdict.UNMEASURABLE, "its target was not read")
    if target is None or facts_of(store).places.kind_of(path):
        return Judgement(StrayVerdict.INCOMPLETE, "its target is missing; rename it if it is whole")
    return _against(temp, target, "its target")


def _against(temp: Document, kept: Document, name: str) -> Judgement:
    comparison = compare(temp, kept, is_temp=True)
    if surplus := len(comparison.surplus):
        reason = f"it holds {counted(surplus, 'line')} that {name} lacks"
        return Judgement(StrayVerdict.INCOMPLETE, reason, Action.NONE, kept.path, comparison)
    return Judgement(
        StrayVerdict.ORPHAN, f"{name} holds all of it", Action.REMOVE, kept.path, comparison
    )


def _unread_record(store: Store, folders: tuple[str, ...]) -> str | None:
    unread = (path for path in sorted(store.snapshot.skipped) if path.endswith(".md"))
    beside = (path for path in unread if path.rpartition("/")[0] in folders)
    return next(beside, None) or next(filter(store.snapshot.is_unread, folders), None)


def _publish_each_session_once(store: Store, judged: dict[str, Judgement]) -> None:
    """Of several temps of one session, the fullest is published; the rest are judged by it then."""
    temps = [store.documents[path] for path, j in judged.items() if j.action is Action.PUBLISH]
    fullest: dict[str, Document] = {}
    for temp in sorted(temps, key=lambda temp: -len(temp.file.data)):
        if (first := fullest.setdefault(session_id(temp), temp)) is not temp:
            reason = f"{first.name} holds the same session; publish that first"
            judged[temp.path] = replace(judged[temp.path], reason=reason, action=Action.NONE)
