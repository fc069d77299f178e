"""A leftover among the notes."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Unpack
from urllib.parse import unquote

from memclean.edits.offer import Offer
from memclean.edits.removal import archive_offer
from memclean.language.dates.timestamps import parse_duration
from memclean.model.finding import Finding, Severity
from memclean.model.settings import Option
from memclean.rules.rule import Details, Rule
from memclean.rules.strays.compare import compare, surplus_clues
from memclean.rules.strays.fixes.remove_stray import remove_stray_offer
from memclean.rules.strays.names import Leftover, StrayKind, is_stray, leftover
from memclean.store.document import Document
from memclean.store.store import INDEX_ROLES, Role, Store
from memclean.text.file_names import is_archived
from memclean.text.wording import counted

OLDER_THAN = Option(
    name="older-than",
    help="Age of an abandoned temp file.",
    parse=parse_duration,
    example="12h",
    title="Age threshold",
    question="From which age does a temp file count as abandoned? For example 30m, 12h or 2d.",
    rule="stray-file",
)
_SETTLING_SECONDS = 600


class _Fate(Enum):
    REMOVE = auto()
    ARCHIVE = auto()
    LEAVE = auto()


def check(store: Store) -> Iterator[Finding[_Fate]]:
    for document in store.documents.values():
        named = document.derived(_named)
        if not named or store.role(document) is Role.ARCHIVED:
            continue
        if finding := _judge(store, document, named):
            yield finding


def _named(document: Document) -> Leftover | None:
    return None if is_archived(document.path) else leftover(document.path)


def _judge(store: Store, copy: Document, named: Leftover) -> Finding[_Fate] | None:
    original = store.documents.get(named.original or "")
    if named.kind is StrayKind.LOOKALIKE and not (
        original and _is_lookalike(store, copy, original)
    ):
        return None
    what = named.kind.capitalize()

    def finding(message: str, fate: _Fate, **details: Unpack[Details]) -> Finding[_Fate]:
        harmless = fate is _Fate.LEAVE or named.kind is StrayKind.BACKUP
        if copy.is_markdown and copy.name in store.derived(_index_text):
            message, fate = f"{message}; the index lists it", _Fate.LEAVE
        severity = Severity.INFO if harmless else Severity.WARNING
        return STRAY_FILE.finding(copy.path, f"{message}.", severity, **details).carrying(fate)

    if named.kind in (StrayKind.TEMP, StrayKind.SWAP) and _is_fresh(store, copy):
        return finding(f"{what} that may still be in use", _Fate.LEAVE)
    if not copy.file.data.strip():
        return finding(f"{what} with nothing in it", _Fate.REMOVE)
    original = original or store.derived(_by_content).get(copy.file.data)
    if copy.decoded.is_binary and not (original and original.file.data == copy.file.data):
        return finding(f"{what} that is not text; it may hold unsaved work", _Fate.LEAVE)
    if original is None:
        if named.original and store.snapshot.is_unread(named.original):
            return finding(f"{what} of {named.original}, which was not read", _Fate.LEAVE)
        return finding(f"{what} with no original: it may be the only copy", _Fate.ARCHIVE)
    comparison = compare(copy, original, is_temp=named.kind is StrayKind.TEMP)
    surplus = comparison.surplus
    holds = f"with {counted(len(surplus), 'line')} of its own" if surplus else "with nothing new"
    return finding(
        f"{what} of {original.name}, {holds}",
        _Fate.ARCHIVE if surplus or is_stray(original.path) else _Fate.REMOVE,
        related=(original.path,),
        passages=comparison.passages,
        evidence=surplus_clues(copy, comparison),
    )


def _is_lookalike(store: Store, copy: Document, original: Document) -> bool:
    comparison = compare(copy, original)
    mostly_same = len(comparison.passages) > 2 * len(comparison.surplus)
    return mostly_same and copy.name not in store.derived(_index_text)


def _is_fresh(store: Store, document: Document) -> bool:
    mtime = document.file.mtime
    settling = OLDER_THAN.value(store.settings) or _SETTLING_SECONDS
    return mtime is None or store.now.timestamp() - mtime < settling


def _index_text(store: Store) -> str:
    return unquote("\n".join(index.text for index in store.having(*INDEX_ROLES)))


def _by_content(store: Store) -> dict[bytes, Document]:
    return {d.file.data: d for d in store.documents.values() if not d.derived(_is_leftover)}


def _is_leftover(document: Document) -> bool:
    return leftover(document.path) is not None


def _plan(store: Store, findings: Sequence[Finding[_Fate]]) -> Iterator[Offer]:
    if removable := [finding for finding in findings if finding.data is _Fate.REMOVE]:
        yield remove_stray_offer(removable)
    yield from (archive_offer(f.path, [f]) for f in findings if f.data is _Fate.ARCHIVE)


STRAY_FILE = Rule(
    name="stray-file",
    severity=Severity.WARNING,
    heading="Leftover files",
    finds="Temp files, editors' swap and backup files, and the conflict copies of sync services.",
    why="A leftover can hold the only copy of an edit, and the agent may read a stale copy as if "
    "it were the note.",
    repair="`remove-stray` deletes one that holds nothing of its own. Archive any other, or carry "
    "its lines over. In a record store, `publish-stray` makes a session's only copy a record.",
    check=check,
    planners=(_plan,),
)
